import { clamp } from "./statistics.js";

const BUCKETS = 256;
const BUCKETS_PER_SPREAD = 40;
const starts = new Int32Array(BUCKETS + 1);

/**
 * Sorts values into another array. For values with mean 0 and spread 1 it takes linear time, where
 * the built-in sort would take a third of a window's features.
 */
export function sortStandardized(values: Float32Array, sorted: Float32Array): void {
  starts.fill(0);
  for (let i = 0; i < values.length; i++) starts[bucketOf(values[i]) + 1]++;
  for (let bucket = 1; bucket < BUCKETS; bucket++) starts[bucket] += starts[bucket - 1];
  for (let i = 0; i < values.length; i++) sorted[starts[bucketOf(values[i])]++] = values[i];
  for (let i = 1; i < sorted.length; i++) {
    const value = sorted[i];
    let at = i;
    for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
    sorted[at] = value;
  }
}

function bucketOf(value: number): number {
  return clamp((value * BUCKETS_PER_SPREAD + BUCKETS / 2) | 0, 0, BUCKETS - 1);
}
