import { expect, test } from "vitest";
import { simulateMotion } from "../simulated/motion.js";
import { cutIntoSpans, findStretches } from "./spans.js";

const walk = (seconds: number, start = 0) =>
  simulateMotion({ person: 1, activity: "walking", seconds, start });

function trialStarts(motion: ReturnType<typeof walk>): number[] {
  return findStretches({ samples: { motion }, activities: null }, null, 10_000)
    .flatMap((stretch) => cutIntoSpans(stretch, 10_000))
    .map(({ start }) => start);
}

test("500 rows at 50 Hz make a trial of 10 s, and 499 do not", () => {
  expect(trialStarts(walk(10))).toEqual([0]);
  expect(trialStarts(walk(10, 1_700_000_000_000.1))).toHaveLength(1);
  expect(trialStarts(walk(9.98))).toEqual([]);
});

test("a long silence makes no empty trials, and a short one breaks nothing", () => {
  const pausedFor = (ms: number) => {
    const motion = walk(30);
    return { ...motion, t: motion.t.map((time) => (time < 15_000 ? time : time + ms)) };
  };

  expect(trialStarts(pausedFor(3_600_000))).toEqual([0, 3_615_000]);
  expect(trialStarts(pausedFor(2000))).toEqual([0, 10_000, 20_000]);
});
