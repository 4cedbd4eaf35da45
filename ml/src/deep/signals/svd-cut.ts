import { EigenvalueDecomposition, Matrix } from "ml-matrix";

/** The matrix `column × row`. The row has a mean square of 1, so the column carries the size. */
export interface Component {
  column: number[];
  row: Float64Array;
}

/**
 * The leading components of a wide matrix, up to the singular value at which the central
 * difference of the singular values is largest, and at most `maxRank`.
 */
export function svdCut(rows: Float64Array[], maxRank: number): Component[] {
  // The eigenvectors of the small A Aᵀ are the left singular vectors, at a fraction of the cost.
  const gram = new Matrix(rows.length, rows.length);
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j <= i; j++) {
      const product = dot(rows[i], rows[j]);
      gram.set(i, j, product).set(j, i, product);
    }
  }
  const eigen = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const values = eigen.realEigenvalues.map((value) => Math.sqrt(Math.max(0, value))).reverse();
  const differences = values.slice(2).map((after, i) => values[i] - after);
  const rank = Math.min(maxRank, 2 + differences.indexOf(Math.max(...differences)));

  return values.slice(0, rank).map((value, order) => {
    const left = eigen.eigenvectorMatrix.getColumn(rows.length - 1 - order);
    const row = new Float64Array(rows[0].length);
    const size = value / Math.sqrt(row.length);
    for (let i = 0; size > 0 && i < rows.length; i++) {
      for (let at = 0; at < row.length; at++) row[at] += (left[i] / size) * rows[i][at];
    }
    return { column: left.map((part) => part * size), row };
  });
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
