import { mean, quantileOfSorted, spread } from "./statistics.js";

// Summaries of columns in which NaN marks a missing value. Where nothing is left, they give NaN.

export function present(values: ArrayLike<number>): number[] {
  const kept: number[] = [];
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) kept.push(values[i]);
  return kept;
}

export function quantiles(values: ArrayLike<number>, shares: readonly number[]): number[] {
  const sorted = Float64Array.from(present(values)).sort();
  return shares.map((share) => (sorted.length ? quantileOfSorted(sorted, share) : Number.NaN));
}

export function meanAndSpread(values: ArrayLike<number>): [mean: number, spread: number] {
  const kept = present(values);
  return [mean(kept), spread(kept)];
}

export function varies(values: ArrayLike<number>): boolean {
  let first: number | undefined;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    first ??= values[i];
    if (values[i] !== first) return true;
  }
  return false;
}

/** Features as a vector. One that overflows counts as missing. */
export function toFeatures(values: readonly number[]): Float32Array {
  const features = new Float32Array(values);
  for (let i = 0; i < features.length; i++) {
    if (!Number.isFinite(features[i])) features[i] = Number.NaN;
  }
  return features;
}
