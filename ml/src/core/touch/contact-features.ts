import { mean, spread } from "../math/statistics.js";
import type { Point } from "./tracker.js";

/** Shares of a stroke's time. */
const STAGES = [0.15, 0.3, 0.7, 0.85];
/** So many of each column's features come first, and are in the device's own scale. */
export const CONTACT_LEVELS = 8;
const PER_COLUMN = CONTACT_LEVELS + STAGES.length + 5;
export const CONTACT_FEATURES = 2 * PER_COLUMN;

/** Pressure through a stroke, then size. */
export function contactFeatures(points: Point[]): number[] {
  return [3, 4].flatMap((column) => {
    const known = points.filter((point) => Number.isFinite(point[column]));
    if (known.length === 0) return Array<number>(PER_COLUMN).fill(Number.NaN);
    return describe(
      known.map(([time]) => time),
      known.map((point) => point[column]),
    );
  });
}

/** Its levels, and then its shape in shares of the mean, which changes less from day to day. */
function describe(times: number[], values: number[]): number[] {
  const [first, middle, last] = [0, values.length >> 1, values.length - 1].map((i) => values[i]);
  const [least, largest] = [Math.min(...values), Math.max(...values)];
  const [level, width] = [mean(values), spread(values)];
  const peakAt = width > 0 ? values.indexOf(largest) / values.length : Number.NaN;
  const roughness = mean(values.slice(1).map((value, i) => Math.abs(value - values[i])));
  const stages = STAGES.map((share) => valueAt(share, times, values));
  const shape = [...stages, first, last, largest, width, roughness];
  return [
    ...[first, middle, last, least, largest, level, width, peakAt],
    ...shape.map((value) => value / level),
  ];
}

function valueAt(share: number, times: number[], values: number[]): number {
  const time = times[0] + share * (times[times.length - 1] - times[0]);
  const after = times.findIndex((other) => other > time);
  if (after < 1) return values[0];
  const way = (time - times[after - 1]) / (times[after] - times[after - 1]);
  return values[after - 1] + way * (values[after] - values[after - 1]);
}
