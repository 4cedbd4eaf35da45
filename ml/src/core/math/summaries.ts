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
  return present(values).some((value, _, kept) => value !== kept[0]);
}

/** Features as a vector. One that overflows counts as missing. */
export function toFeatures(values: readonly number[]): Float32Array {
  return new Float32Array(values).map((value) => (Number.isFinite(value) ? value : Number.NaN));
}
