import { normalize } from "../math/vectors.js";
import {
  type Band,
  BINS,
  bandsFrom,
  inPhase,
  leading,
  NO_POWER,
  newSpectra,
  power,
  type Spectrum,
} from "./spectra.js";

const BANDS = bandsFrom([1, 4, 8, 14, 26]);
const leveled = newSpectra(6);

/**
 * How the phone moves in the level plane and along gravity, band by band. Nothing here depends on
 * how the phone sits. `spectra` are those of its axes, each divided by its entry in `scales`.
 */
export function describeLevelMotion(
  spectra: Spectrum[],
  scales: number[],
  up: Float32Array,
  features: number[],
): void {
  const frame = frameAround(up);
  for (let axis = 0; axis < spectra.length; axis++) {
    const sensor = axis - (axis % 3);
    const [x, y, z] = [spectra[sensor], spectra[sensor + 1], spectra[sensor + 2]];
    const direction = frame[axis % 3];
    const ofX = direction[0] * scales[sensor];
    const ofY = direction[1] * scales[sensor + 1];
    const ofZ = direction[2] * scales[sensor + 2];
    const into = leveled[axis];
    for (let i = 0; i < 2 * BINS; i++) into[i] = ofX * x[i] + ofY * y[i] + ofZ * z[i];
  }
  const [acceleration, rotation] = [leveled.slice(0, 3), leveled.slice(3)];
  for (const band of BANDS) {
    const a = describeSensor(acceleration, band, features);
    if (spectra.length === 3) continue;
    const g = describeSensor(rotation, band, features);
    const [level, vertical] = [Math.sqrt(a.level * g.level), Math.sqrt(a.vertical * g.vertical)];
    for (const part of [inPhase, leading]) {
      const of = (i: number, j: number) => part(acceleration[i], rotation[j], band);
      // The dot and the cross product in the plane, which no heading changes.
      features.push((of(0, 0) + of(1, 1)) / level, (of(0, 1) - of(1, 0)) / level);
      features.push(of(2, 2) / vertical);
    }
    features.push(Math.log(a.level / g.level));
  }
}

/** Which way the sensor circles in the plane, and how much of its power lies there. */
function describeSensor(axes: Spectrum[], band: Band, features: number[]) {
  const level = power(axes[0], band) + power(axes[1], band) + NO_POWER;
  const vertical = power(axes[2], band) + NO_POWER;
  features.push((2 * leading(axes[0], axes[1], band)) / level, Math.log(level / vertical));
  return { level, vertical };
}

/** Two level directions and `up`, right-handed. */
function frameAround(up: Float32Array): Float32Array[] {
  const [x, y, z] = up;
  const side = normalize(Math.abs(x) > 0.5 ? Float32Array.of(-y, x, 0) : Float32Array.of(0, -z, y));
  const [a, b, c] = side;
  return [side, Float32Array.of(y * c - z * b, z * a - x * c, x * b - y * a), up];
}
