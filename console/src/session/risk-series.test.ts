import { expect, test } from "vitest";
import { pointAt, riskSeries } from "./risk-series";

const at = (seconds) => new Date(1000 * seconds).toISOString();
const score = (seconds, risk) => ({
  scoredAt: at(seconds),
  risk,
  parts: [{ signal: "TOUCH", evidence: -2 }],
});

test("no line crosses a silence, and an action in it sits on the score before", () => {
  const points = riskSeries([score(200, 0.9), score(13, 0.2), score(10, 0.1)]);

  expect(points.map(({ risk }) => risk)).toEqual([0.1, 0.2, null, 0.9]);
  expect(pointAt(points, at(100))).toEqual({ step: 1, time: 13_000, risk: 0.2, TOUCH: 2 });
  expect(pointAt(points, at(9))).toBeUndefined();
});
