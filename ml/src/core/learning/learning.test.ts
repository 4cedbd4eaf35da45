import { expect, test } from "vitest";
import { simulatedCohort, simulatedPerson } from "../../testing/people.js";
import type { Unit } from "../family.js";
import { totalAmount } from "../slots.js";
import { standard } from "../standard/standard.js";
import type { StandardUnit } from "../standard/units.js";
import { buildSharedSpace } from "../training/shared-space.js";
import { LEARNED_SHARE, withLearned } from "./learning.js";
import { compareRecipes } from "./promotion.js";

function units(count: number, from: number, amount = 1): Unit[] {
  return Array.from({ length: count }, (_, index) => {
    const start = from + index;
    return { signal: "touch", context: "tap", start, end: start, amount };
  });
}

test("all that was enrolled stays, and the newest learned units fill their share", () => {
  const [enrolled, learned] = [units(90, 0, 2), units(500, 100)];

  const fitted = withLearned(enrolled, learned);

  const kept = fitted.slice(enrolled.length);
  expect(fitted.slice(0, enrolled.length)).toEqual(enrolled);
  expect(kept).toEqual(learned.slice(-kept.length));
  expect(totalAmount(kept) / totalAmount(fitted)).toBeCloseTo(LEARNED_SHARE, 2);
});

test("a few learned units are all kept, and none where nothing was enrolled", () => {
  expect(withLearned(units(90, 0), units(5, 100))).toHaveLength(95);
  expect(withLearned([], units(5, 100))).toEqual([]);
});

const SITTING = { activity: "sitting", seconds: 90 } as const;
const cohort = simulatedCohort(standard, 7, SITTING);
const space = await buildSharedSpace(standard, cohort);
const [owner, ...others] = cohort;

function compareWith(more: StandardUnit[], enrolled = owner.units) {
  const active = { units: enrolled, space };
  const candidate = { units: [...enrolled, ...more], space };
  return compareRecipes(standard, owner.id, { active, candidate }, space);
}

test("a candidate that learned the owner's next sitting is not worse", async () => {
  const { units } = simulatedPerson(standard, 1, { ...SITTING, take: 1 });

  expect(await compareWith(units.slice(0, 20))).toMatchObject({ candidateIsWorse: false });
});

test("a candidate that was poisoned with other people's samples is worse", async () => {
  const poison = others.flatMap(({ units }) => units.slice(0, 20));

  expect(await compareWith(poison)).toMatchObject({ candidateIsWorse: true });
});

test("too few trials give no verdict", async () => {
  expect(await compareWith([], owner.units.slice(0, 20))).toBeNull();
});
