import { splitAxes } from "./window-shape.js";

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
