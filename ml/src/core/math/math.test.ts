import { randomLcg, randomNormal } from "d3-random";
import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { solvePositiveDefinite } from "./conjugate-gradient.js";
import { kMeans } from "./k-means.js";
import { fitKnots, toNormalScores } from "./normal-scores.js";
import { meanOfLargest } from "./statistics.js";
import { gram } from "./vectors.js";

function normalRows(rows: number, length: number): Float32Array[] {
  const normal = randomNormal.source(randomLcg(1))();
  return Array.from({ length: rows }, () => Float32Array.from({ length }, normal));
}
const near = (values: number[], digits: number) => values.map((x) => expect.closeTo(x, digits));

test("products and the solver agree with a matrix library", () => {
  const rows = normalRows(31, 90);
  const [targets] = normalRows(1, 31);
  const matrix = new Matrix(rows);
  const expected = solve(matrix.mmul(matrix.transpose()), Matrix.columnVector([...targets]));

  expect([...solvePositiveDefinite(gram(rows), targets)]).toEqual(near(expected.to1DArray(), 4));
});

test("the mean of the largest values takes all where there are few", () => {
  expect(meanOfLargest(Float32Array.of(4, -1, 9, 2, 5, 4), 3)).toBe(6);
  expect(meanOfLargest(Float32Array.of(-4, -2), 3)).toBe(-3);
});

test("normal scores undo a skew, clip at 3 and ignore a constant feature", () => {
  const knots = fitKnots(normalRows(20_000, 1).map(([z]) => Float32Array.of(Math.exp(z), 7)));
  const scoresAt = (z: number) => [...toNormalScores(Float32Array.of(Math.exp(z), 8), knots)];

  for (const z of [-1.6, 0, 0.4, 2]) expect(scoresAt(z)).toEqual(near([z, 0], 1));
  expect(scoresAt(9)).toEqual([3, 0]);
});

test("k-means gives the middle of each cluster", () => {
  const points = [0, 1, 5, 20, 21, 25].map((x) => Float32Array.of(x));

  expect(kMeans(points, 2).map(([x]) => x)).toEqual([2, 22]);
});
