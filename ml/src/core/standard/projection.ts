import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { mean } from "../math/statistics.js";
import { gram, multiply, ROW_BLOCK, transpose } from "../math/vectors.js";
import type { Tuning } from "./tuning.js";

/** The mean outer product of rows that are already centered. */
export function covariance(rows: readonly Float32Array[]): Matrix {
  return new Matrix(gram(transpose(rows))).div(rows.length);
}

/** Whitens `nuisance`, after adding to each feature a share of its mean eigenvalue. */
export function fitWhitener(nuisance: Matrix, shrinkage: (feature: number) => number): Matrix {
  const usual = mean(nuisance.diag()) || 1;
  const ridge = Array.from({ length: nuisance.rows }, (_, feature) => usual * shrinkage(feature));
  const shrunk = Matrix.diag(ridge).add(nuisance);
  return invertLowerTriangle(new CholeskyDecomposition(shrunk).lowerTriangularMatrix);
}

/** By forward substitution, in a sixth of the steps of a general inverse. */
function invertLowerTriangle(lower: Matrix): Matrix {
  const inverse: Float64Array[] = [];
  for (let i = 0; i < lower.rows; i++) {
    const row = new Float64Array(lower.rows);
    row[i] = 1;
    for (let k = 0; k < i; k++) {
      const [factor, above] = [lower.get(i, k), inverse[k]];
      for (let j = 0; j <= k; j++) row[j] -= factor * above[j];
    }
    inverse.push(row.map((value) => value / lower.get(i, i)));
  }
  return new Matrix(inverse);
}

/** The rows of a matrix that whitens, and then keeps the leading components of `total`. */
export function fitProjection(
  total: Matrix,
  whitener: Matrix,
  components: Tuning["components"],
): Float32Array[] {
  if (!components) {
    // The whitener is lower triangular, so leaving out its zeros halves the work of scoring.
    const lengthOf = (index: number) => index - (index % ROW_BLOCK) + ROW_BLOCK;
    return toRows(whitener).map((row, index) => row.slice(0, lengthOf(index)));
  }

  const { count, emphasis } = components;
  const [rows, totalRows] = [toRows(whitener), toRows(total)];
  const whitened = new Matrix(rows.map((row) => multiply(rows, multiply(totalRows, row))));
  // Eigenvalues come in ascending order.
  const eigen = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  const variances = eigen.realEigenvalues.slice(-count);
  const directions = toRows(eigen.eigenvectorMatrix.transpose()).slice(-count);
  const columns = toRows(whitener.transpose());
  return directions.map((direction, index) => {
    const weight = Math.max(0, variances[index]) ** emphasis;
    return multiply(columns, direction).map((value) => weight * value);
  });
}

export function toRows(matrix: Matrix): Float32Array[] {
  return matrix.to2DArray().map((row) => new Float32Array(row));
}
