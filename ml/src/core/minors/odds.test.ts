import { expect, test } from "vitest";
import { seededRandom } from "../../offline/random.js";
import { fitOdds, probabilityOf } from "./odds.js";

/** Scores lie around 3 + `gap` for minors and around 3 for adults, with a spread of 1. */
function people(minors: number, adults: number, gap: number) {
  const random = seededRandom("odds");
  return Array.from({ length: minors + adults }, (_, index) => {
    const minor = index < minors;
    return { minor, scores: [0, 1, 2, 3, 4].map(() => 3 + (minor ? gap : 0) + random.normal(1)) };
  });
}

test("the odds are the true ones at an even prior, though adults are more", () => {
  const { slope, offset } = fitOdds(people(300, 1500, 2));

  expect(slope).toBeCloseTo(2, 0.5);
  expect(-offset / slope).toBeCloseTo(4, 1);
});

test("a few people who part perfectly give no certainty", () => {
  const { slope, offset } = fitOdds(people(10, 10, 100));

  expect(probabilityOf(slope * 103 + offset)).toBeCloseTo(11 / 12, 2);
});

test("scores that point the wrong way give even odds", () => {
  expect(fitOdds(people(20, 20, -1))).toEqual({ slope: 0, offset: 0 });
});
