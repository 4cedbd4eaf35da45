import { expect, test } from "vitest";
import { columnOddsScorer, fitColumnOdds, toBins } from "./column-odds.js";

/** Units of two columns, whose values are their own normal scores. */
function binsOf(...units: number[][]): Uint8Array {
  const rows = units.map((values) => new Float32Array(values));
  return toBins(rows, rows);
}

const owner = binsOf([1, 0], [1, 0], [-2, 0]);
const others = [binsOf([0.5, 0], [1.5, 0]), binsOf([3, 0], [-3, Number.NaN])];
const scoreOf = (unit: number[], weights = [1, 1]) =>
  columnOddsScorer(fitColumnOdds(owner, others, new Float32Array(weights), 1))(binsOf(unit));

test("each of the owner's narrow ranges speaks for them, and what lies between does not", () => {
  expect([1, -2, 0.5, -0.5].map((value) => Math.sign(scoreOf([value, 0])))).toEqual([1, 1, -1, -1]);
});

test("a value that everyone has, a missing one and one with no weight say nothing", () => {
  expect(scoreOf([Number.NaN, 0])).toBeCloseTo(0, 2);
  expect(scoreOf([1, Number.NaN], [0, 1])).toBe(0);
});
