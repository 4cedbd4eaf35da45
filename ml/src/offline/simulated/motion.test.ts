import { expect, test } from "vitest";
import { checkAcceleration, standard } from "../../core/index.js";
import { simulateMotion } from "./motion.js";

const walk = { person: 1, activity: "walking", seconds: 10 } as const;

test("a person and a take always give the same samples, and others give new ones", () => {
  const { ax } = simulateMotion(walk);

  expect(simulateMotion({ ...walk, start: 5000 }).ax).toEqual(ax);
  expect(simulateMotion({ ...walk, take: 1 }).ax).not.toEqual(ax);
  expect(simulateMotion({ ...walk, person: 2 }).ax).not.toEqual(ax);
});

test("the clock and the sensors are as asked", () => {
  const motion = simulateMotion({ ...walk, start: 5000, rateHz: 20, gyroscope: false });

  expect(Object.keys(motion)).toEqual(["t", "ax", "ay", "az"]);
  expect([motion.t.length, motion.t[0], motion.t[199]]).toEqual([200, 5000, 14_950]);
});

test.each([
  ["walking", ["moving"]],
  ["sitting", ["still"]],
  ["flat", []],
] as const)("the engine takes everyone's %s for what it is", (activity, contexts) => {
  for (let person = 1; person <= 30; person++) {
    const motion = simulateMotion({ person, activity, seconds: 10, take: person });

    const { units } = standard.extract({ motion });

    expect([...new Set(units.map(({ context }) => context))]).toEqual(contexts);
    expect(checkAcceleration(motion)).toBeNull();
  }
});
