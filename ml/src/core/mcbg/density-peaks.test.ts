import { expect, test } from "vitest";
import { seededRandom } from "../../offline/random.js";
import { densityPeaks, distanceBetween, measureDensity, type Spot } from "./density-peaks.js";

const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

test("densities and distances are those that Python works out from the definitions", () => {
  const xs = [0, 1, 0, -1, 20, 21, 19, 8];
  const spots = [0, 0, 1.5, -0.5, 0, 1, 1, 30].map((y, index): Spot => [xs[index], y]);

  expect(measureDensity(spots)).toEqual({
    cutoff: expect.closeTo(Math.SQRT2),
    densities: closeTo([1.46644, 0.92288, 0.60365, 0.73678, 0.73576, 0.50321, 0.50321, 0]),
    toDenser: [Infinity, ...closeTo([1, 1.5, 1.11803, 19, Math.SQRT2, Math.SQRT2, 29.60152])],
  });
  // The last spot is far from all others, but a stray.
  expect(densityPeaks(spots)).toEqual([spots[0], spots[4]]);
});

test("finds the centers of keys from where they were hit", () => {
  const random = seededRandom("keys");
  const keys = [0, 60, 120, 180].map((x): Spot => [x, x % 120]);
  const hits = keys.flatMap(([x, y]) =>
    Array.from({ length: 30 }, (): Spot => [x + random.normal(6), y + random.normal(6)]),
  );

  const misses = densityPeaks(hits).map((peak, key) => distanceBetween(peak, keys[key]));

  expect(misses).toHaveLength(keys.length);
  expect(Math.max(...misses)).toBeLessThan(6);
});

test.each([1, 5])("%i hits on one spot have one peak", (count) => {
  expect(densityPeaks(Array<Spot>(count).fill([2, 3]))).toEqual([[2, 3]]);
});
