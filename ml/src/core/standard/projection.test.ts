import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { dot, multiply } from "../math/vectors.js";
import { fitProjection, fitWhitener } from "./projection.js";

test("whitening gives Mahalanobis lengths under the shrunk nuisance", () => {
  // With a quarter of its mean eigenvalue added, this is 2 I + J, whose inverse is (I − J / 11) / 2.
  const nuisance = Matrix.eye(9).mul(1.4).add(1);
  const vector = Float32Array.of(1, -2, 3, 0, 5, 1, 1, -1, 3);

  const point = multiply(
    fitProjection(
      nuisance,
      fitWhitener(nuisance, () => 0.25),
      null,
    ),
    vector,
  );

  expect(dot(point, point)).toBeCloseTo((51 - 11 ** 2 / 11) / 2, 4);
});

test("the leading component is the one that varies most beside its nuisance", () => {
  const [total, nuisance] = [Matrix.diag([12, 6, 1]), Matrix.diag([10, 1, 1])];

  const whitener = fitWhitener(nuisance, () => 0.25);
  const rows = fitProjection(total, whitener, { count: 1, emphasis: 0.5 });

  // The second feature: its shrunk nuisance is 2, so its whitened variance is 3.
  expect([...rows[0].map(Math.abs)]).toEqual([0, expect.closeTo(Math.sqrt(3 / 2), 4), 0]);
});
