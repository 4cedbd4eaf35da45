import { dot, multiply } from "./vectors.js";

/** Of the residual, relative to the targets. */
const TOLERANCE = 1e-4;

/**
 * Solves a symmetric, positive definite system by conjugate gradients. With a ridge on the diagonal
 * it needs a few dozen steps, which is several times faster than a factorization.
 */
export function solvePositiveDefinite(rows: Float32Array[], targets: Float32Array): Float32Array {
  const solution = new Float32Array(targets.length);
  const residual = targets.slice();
  const direction = targets.slice();
  let error = dot(residual, residual);
  const goal = TOLERANCE ** 2 * error;
  for (let step = 0; step < rows.length && error > goal; step++) {
    const image = multiply(rows, direction);
    const stride = error / dot(direction, image);
    for (let i = 0; i < solution.length; i++) {
      solution[i] += stride * direction[i];
      residual[i] -= stride * image[i];
    }
    const previous = error;
    error = dot(residual, residual);
    for (let i = 0; i < direction.length; i++) {
      direction[i] = residual[i] + (error / previous) * direction[i];
    }
  }
  return solution;
}
