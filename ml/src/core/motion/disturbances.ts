import { splitAxes, WINDOW_FRAMES } from "./window-shape.js";

/** The window as a phone would have recorded it, turned by a rotation vector in radians. */
export function rotateWindow(axes: Float32Array, rotation: readonly number[]): Float32Array {
  const angle = Math.hypot(...rotation);
  const [kx, ky, kz] = rotation.map((part) => part / (angle || 1));
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const rotated = axes.slice();
  const views = splitAxes(rotated);
  for (let sensor = 0; sensor < views.length; sensor += 3) {
    const [xs, ys, zs] = views.slice(sensor, sensor + 3);
    for (let i = 0; i < xs.length; i++) {
      // Rodrigues' formula.
      const x = xs[i];
      const y = ys[i];
      const z = zs[i];
      const along = (kx * x + ky * y + kz * z) * (1 - cos);
      xs[i] = x * cos + (ky * z - kz * y) * sin + kx * along;
      ys[i] = y * cos + (kz * x - kx * z) * sin + ky * along;
      zs[i] = z * cos + (kx * y - ky * x) * sin + kz * along;
    }
  }
  return rotated;
}

/** The window in a mirror across x, as from the body's other side. Rotation is a pseudovector. */
export function mirrorWindow(axes: Float32Array): Float32Array {
  const isFlipped = [true, false, false, false, true, true];
  return axes.map((value, i) => (isFlipped[Math.floor(i / WINDOW_FRAMES)] ? -value : value));
}

/** The window played `pace` times as fast, up to twice. Past its end it runs backwards. */
export function paceWindow(axes: Float32Array, pace: number): Float32Array {
  const last = WINDOW_FRAMES - 1;
  return axes.map((_, i) => {
    const frame = i % WINDOW_FRAMES;
    const at = i - frame + last - Math.abs(last - frame * pace);
    const before = axes[Math.floor(at)];
    return before + (at % 1) * (axes[Math.ceil(at)] - before);
  });
}
