import { quantile } from "../math/statistics.js";
import { centroid, meanSquares, subtract } from "../math/vectors.js";

// In normal scores. Each keeps a ratio finite for a feature that hardly varies.
const LEAST_WITHIN = 0.01;
const LEAST_BETWEEN = 0.02;

/** For each feature, how much one person varies beside how much people differ. The median has 1. */
export function noisinessOf(rowsByPerson: Float32Array[][]): Float32Array {
  const centers = rowsByPerson.map(centroid);
  const center = centroid(centers);
  const between = meanSquares(centers.map((own) => subtract(own, center)));
  const within = meanSquares(
    rowsByPerson.flatMap((rows, person) => rows.map((row) => subtract(row, centers[person]))),
  );
  const ratios = within.map((square, i) => (square + LEAST_WITHIN) / (between[i] + LEAST_BETWEEN));
  const usual = quantile(ratios, 0.5);
  return ratios.map((ratio) => ratio / usual);
}

/** The indexes of the least noisy features, in order. */
export function mostTelling(noisiness: Float32Array, count: number): Uint16Array {
  const indexes = Uint16Array.from(noisiness.keys());
  return indexes
    .sort((a, b) => noisiness[a] - noisiness[b])
    .slice(0, count)
    .sort();
}
