import { randomLcg } from "d3-random";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { mean, spread } from "../../core/math/statistics.js";
import { butterworth, medianFilter } from "./filters.js";
import { sTransform } from "./s-transform.js";
import { svdCut } from "./svd-cut.js";

function noise(length: number, seed = 0.1): Float32Array {
  return Float32Array.from({ length }, randomLcg(seed));
}

function close(values: Iterable<number>, digits: number) {
  return [...values].map((value) => expect.closeTo(value, digits));
}

test("the median filter gives the middle of each three sorted values", () => {
  const values = noise(50);
  const middles = values.slice(2).map((_, i) => values.slice(i, i + 3).sort()[1]);

  expect([...medianFilter(values)]).toEqual([values[0], ...middles, values[49]]);
});

test.each([1, 10, 18, 20, 22, 24])("the low-pass has Butterworth's gain at %i Hz", (hz) => {
  const sine = Float32Array.from({ length: 600 }, (_, i) => Math.sin((2 * Math.PI * hz * i) / 50));
  const warped = Math.tan((Math.PI * hz) / 50) / Math.tan((Math.PI * 20) / 50);

  const settled = butterworth(sine, 20).subarray(100);

  expect(spread(settled) * Math.SQRT2).toBeCloseTo(1 / Math.sqrt(1 + warped ** 6), 4);
});

test("the low-pass passes a constant from its first value on", () => {
  const constant = new Float32Array(20).fill(9.81);

  expect([...butterworth(constant, 0.3)]).toEqual(close(constant, 4));
});

test("the S-transform equals its definition as a Gaussian window sliding in time", () => {
  const length = 150;
  const signal = noise(length);
  const defined = (bin: number, time: number) => {
    const f = bin / length;
    let [real, imaginary] = [0, 0];
    // The signal repeats, and the widest window reaches several periods.
    for (let t = -6 * length; t < 7 * length; t++) {
      const window = (f / Math.sqrt(2 * Math.PI)) * Math.exp(-(((time - t) * f) ** 2) / 2);
      const value = window * signal[(t + 6 * length) % length];
      real += value * Math.cos(2 * Math.PI * f * t);
      imaginary -= value * Math.sin(2 * Math.PI * f * t);
    }
    return Math.hypot(real, imaginary);
  };

  const bins = [1, 2, 7, 48];

  const [constant, ...rows] = sTransform(signal, [0, ...bins]);

  expect(constant[70]).toBeCloseTo(mean(signal), 6);
  for (const [row, bin] of bins.entries()) {
    const expected = Array.from({ length }, (_, time) => defined(bin, time));
    expect([...rows[row]]).toEqual(close(expected, 5));
  }
});

test.each([
  { values: [9, 3, 2, 1, 0.5], maxRank: 5, rank: 2 },
  { values: [9, 8.5, 8, 1, 0.9], maxRank: 5, rank: 3 },
  { values: [9, 8.5, 8, 1, 0.9], maxRank: 2, rank: 2 },
])("the SVD cut keeps $rank of $values, given room for $maxRank", ({ values, maxRank, rank }) => {
  const { leftSingularVectors: v, rightSingularVectors: u } = new SingularValueDecomposition(
    Matrix.from1DArray(12, 5, [...noise(60)]),
  );
  const compose = (kept: number[]) => u.mmul(Matrix.diag(kept)).mmul(v.transpose());
  const rows = compose(values)
    .to2DArray()
    .map((row) => Float64Array.from(row));

  const rebuilt = svdCut(rows, maxRank)
    .map(({ column, row }) => Matrix.columnVector(column).mmul(Matrix.rowVector([...row])))
    .reduce((sum, part) => sum.add(part));

  const expected = compose(values.map((value, order) => (order < rank ? value : 0)));
  expect(rebuilt.to1DArray()).toEqual(close(expected.to1DArray(), 6));
});

test("the SVD cut of a dead sensor's zeros is zeros", () => {
  const [{ column, row }] = svdCut(sTransform(new Float32Array(150), [0, 2, 4]), 3);

  expect(Math.hypot(...column, ...row)).toBe(0);
});
