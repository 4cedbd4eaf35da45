import { dot, gram } from "../math/vectors.js";

const MAX_PASSES = 200;
/** Passes end once no example's margin is further than this from where it should be. */
const TOLERANCE = 0.01;

/** The squared distance between each pair of rows. */
export function squaredDistances(rows: readonly Float32Array[]): Float32Array[] {
  const products = gram(rows);
  const squares = rows.map((row) => dot(row, row));
  return products.map((row, i) => row.map((product, j) => squares[i] + squares[j] - 2 * product));
}

/** A Gaussian kernel. The added 1 does the work of a bias. */
export function kernelOf(squaredDistance: number, gamma: number): number {
  return Math.exp(-gamma * squaredDistance) + 1;
}

/**
 * A soft-margin SVM, by coordinate descent on its dual. `costs` has each example's bound, with the
 * sign of its class, and 0 for one that takes no part. It gives each example's signed weight, and
 * the decision value of every example, also of those.
 */
export function solveSvm(kernel: readonly Float32Array[], costs: ArrayLike<number>) {
  const weights = new Float64Array(kernel.length);
  const decisions = new Float64Array(kernel.length);
  for (let pass = 0, largest = Infinity; pass < MAX_PASSES && largest > TOLERANCE; pass++) {
    largest = 0;
    for (let i = 0; i < kernel.length; i++) {
      const [row, cost] = [kernel[i], costs[i]];
      const free = weights[i] + (Math.sign(cost) - decisions[i]) / row[i];
      const change = Math.max(Math.min(0, cost), Math.min(Math.max(0, cost), free)) - weights[i];
      if (change === 0) continue;
      largest = Math.max(largest, Math.abs(change) * row[i]);
      weights[i] += change;
      for (let j = 0; j < row.length; j++) decisions[j] += change * row[j];
    }
  }
  return { weights, decisions };
}
