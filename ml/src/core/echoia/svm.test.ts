import { expect, test } from "vitest";
import { kernelOf, solveSvm, squaredDistances } from "./svm.js";

test("the SVM's decision values are those of an exact solution of its dual in NumPy", () => {
  const points = [0, 0, 1, 0, 0, 1, 2, 2, 3, 1, 0.4, 0.2, 1, 1];
  const rows = Array.from({ length: 7 }, (_, row) =>
    Float32Array.from(points.slice(2 * row, 2 * row + 2)),
  );
  const kernel = squaredDistances(rows).map((row) => row.map((each) => kernelOf(each, 0.5)));

  // The sixth point lies among the other class, and the last takes no part.
  const { decisions, weights } = solveSvm(kernel, [2, 2, 2, -2, -2, -2, 0]);

  expect([...decisions]).toEqual(
    [1.0, 1.0, 1.0, -1.0, -1.0, 1.071, 0.469].map((value) => expect.closeTo(value, 1)),
  );
  expect([...weights.subarray(5)]).toEqual([-2, 0]);
});
