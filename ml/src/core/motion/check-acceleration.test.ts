import type { Motion } from "@stillme/schema";
import { expect, test } from "vitest";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { mean } from "../math/statistics.js";
import { checkAcceleration } from "./check-acceleration.js";

type Change = (value: number, row: number, axis: Float32Array) => number;

function walk(seconds: number, change: Change): Motion {
  const { t, ax, ay, az } = simulateMotion({ person: 1, activity: "walking", seconds });
  return { t, ax: ax.map(change), ay: ay.map(change), az: az.map(change) };
}

test("acceleration in g is named from a batch of one second", () => {
  expect(checkAcceleration(walk(1, (value) => value / 9.81))).toBe("in-g");
});

test("acceleration without gravity is named, even where its size is about 1", () => {
  for (const vigor of [0.02, 0.3]) {
    const motion = walk(2, (value, _, axis) => vigor * (value - mean(axis)));
    expect(checkAcceleration(motion)).toBe("no-gravity");
  }
});

test("a tumbling phone passes, although its mean vector is about zero", () => {
  expect(checkAcceleration(walk(4, (value, row) => (row < 100 ? value : -value)))).toBeNull();
});

test("a brief free fall passes, in a short batch or a long one", () => {
  const falling: Change = (value, row) => (row < 40 ? value / 50 : value);

  for (const seconds of [0.1, 0.8, 1, 2]) {
    expect(checkAcceleration(walk(seconds, falling))).toBeNull();
  }
});

test("a blocked sensor is silence, and no mistake of units", () => {
  expect(checkAcceleration(walk(5, () => 0))).toBeNull();
  expect(checkAcceleration(walk(5, () => Number.NaN))).toBeNull();
});
