import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { mean } from "../math/statistics.js";
import { gram, multiply, transpose } from "../math/vectors.js";

/** Added to each eigenvalue of the nuisance, as a share of their mean. */
const SHRINKAGE = 0.25;

/** The mean outer product of rows that are already centered. */
export function covariance(rows: readonly Float32Array[]): Matrix {
  return new Matrix(gram(transpose(rows))).div(rows.length);
}

/** The rows of a matrix that whitens `nuisance` and keeps the leading components of `total`. */
export function fitProjection(total: Matrix, nuisance: Matrix, dimensions: number): Float32Array[] {
  const ridge = SHRINKAGE * mean(nuisance.diag()) || 1;
  const shrunk = Matrix.eye(nuisance.rows).mul(ridge).add(nuisance);
  const whitener = inverse(new CholeskyDecomposition(shrunk).lowerTriangularMatrix);
  const whitened = whitener.mmul(total).mmul(whitener.transpose());
  const { eigenvectorMatrix } = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  const columns = transpose(toRows(whitener));
  // Eigenvalues come in ascending order.
  const leading = toRows(eigenvectorMatrix.transpose()).slice(-dimensions);
  return leading.map((direction) => multiply(columns, direction));
}

function toRows(matrix: Matrix): Float32Array[] {
  return matrix.to2DArray().map((row) => new Float32Array(row));
}
