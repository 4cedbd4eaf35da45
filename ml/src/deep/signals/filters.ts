import { PERIOD_MS } from "../../core/motion/resampler.js";

const RATE_HZ = 1000 / PERIOD_MS;

/** The median of each value and its two neighbors. The ends stay as they are. */
export function medianFilter(values: Float32Array): Float32Array {
  return values.map((value, i) => {
    const [before, after] = [values[i - 1] ?? value, values[i + 1] ?? value];
    return Math.max(Math.min(before, after), Math.min(Math.max(before, after), value));
  });
}

/** A third-order Butterworth low-pass for 50 Hz frames, which starts at rest on the value `rest`. */
export function butterworth(
  values: Float32Array,
  cutoffHz: number,
  rest = values[0],
): Float32Array {
  // The bilinear transform of 1 / (s³ + 2s² + 2s + 1), with the cutoff warped to stay in place.
  const k = Math.tan((Math.PI * cutoffHz) / RATE_HZ);
  const a0 = 1 + 2 * k + 2 * k ** 2 + k ** 3;
  const a1 = -3 - 2 * k + 2 * k ** 2 + 3 * k ** 3;
  const a2 = 3 - 2 * k - 2 * k ** 2 + 3 * k ** 3;
  const a3 = -1 + 2 * k - 2 * k ** 2 + k ** 3;
  let [x1, x2, x3, y1, y2, y3] = [rest, rest, rest, rest, rest, rest];
  return values.map((x) => {
    const y = (k ** 3 * (x + 3 * x1 + 3 * x2 + x3) - a1 * y1 - a2 * y2 - a3 * y3) / a0;
    [x1, x2, x3, y1, y2, y3] = [x, x1, x2, y, y1, y2];
    return y;
  });
}
