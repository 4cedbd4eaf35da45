import { expect, test } from "vitest";
import type { Unit } from "../family.js";
import { calibrate } from "./calibration.js";

const PRIOR = { offset: 1, ownerWeight: 0.25, strangerWeight: 0.5, allowance: 2, slope: 3 };

function neutral(genuine: number[], impostor: number[], seconds: number) {
  const unit: Unit = { signal: "motion", context: "moving", start: 0, end: 1, amount: seconds };
  return calibrate({ genuine, impostor }, [unit], PRIOR)?.neutral;
}

test("a shorter enrollment expects less of the owner", () => {
  expect([30, 60, 120].map((seconds) => neutral([10, 14], [1, 3], seconds))).toEqual([3, 3, 4]);
});

test("where held-out scores hardly differ, the neutral score stays between them", () => {
  expect(neutral([0.5], [0], 600)).toBe(0.25);
});

test.each([
  { name: "overlap", genuine: [1, 5], impostor: [-1, 3], neutral: 1.8, slope: 0.5 },
  { name: "never overlap", genuine: [10], impostor: [0], neutral: 4, slope: 0.4 },
  { name: "favor strangers", genuine: [1, 2], impostor: [3, 4], neutral: 1.5, slope: 0 },
  { name: "have no strangers", genuine: [9, 11], impostor: [], neutral: 7.6, slope: 1 },
])("with no prior, scores that $name give a slope of $slope", ({ neutral, slope, ...scores }) => {
  expect(calibrate(scores, [])).toEqual({ neutral: expect.closeTo(neutral), slope });
});
