import { expect, test } from "vitest";
import { markedDataSet, type Script, spyFamily } from "../testing/spy-family.js";
import type { EvaluationOptions } from "./options.js";
import { evaluateVisits, VISIT_SPAN } from "./visits.js";

const flat = (visits: number): Script => [["flat", 40 * visits]];
const walking = (visits: number): Script => [["walking", 40 * visits]];

async function run(enroll: Script, tests: Script[], options: Partial<EvaluationOptions> = {}) {
  const set = await markedDataSet(tests.map((test) => ({ enroll, test })));
  return evaluateVisits(set, { family: spyFamily().family, span: VISIT_SPAN, ...options });
}

test("visits add up to a model, and a thief is counted in the visit that gives them away", async () => {
  const after = (visits: number) => [...flat(visits), ...walking(4 - visits)];

  const summary = await run([...flat(1), ...walking(3)], [0, 0, 0, 1, 2, 3].map(after));

  expect(summary).toEqual({
    owners: 6,
    medianVisitsToFirstModel: 3,
    ownerVisits: 24,
    visitsAllowed: 18 / 24,
    visitsChallenged: 0,
    medianSecondsToAllow: 2,
    takeovers: 6,
    takeoversAllowed: 0,
    caughtWithinOneVisit: 3 / 6,
    caughtWithinThreeVisits: 5 / 6,
  });
});

test("under a stricter policy, doubt takes more than one visit to add up", async () => {
  const policy = { challengeRate: 0.002 };

  const summary = await run(walking(3), Array(6).fill(walking(3)), { policy });

  expect(summary).toMatchObject({ caughtWithinOneVisit: 0, caughtWithinThreeVisits: 1 });
});
