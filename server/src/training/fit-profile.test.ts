import { buildSharedSpace, extractStream, standard } from "@stillme/ml/core";
import { simulateTouch } from "@stillme/ml/offline";
import { packSamples } from "@stillme/schema";
import { expect, test } from "vitest";
import { fitProfile } from "./fit-profile.js";

const swipes = (person: number, seconds: number, take = 0) => ({
  touch: simulateTouch({ person, seconds, take, taps: 0 }),
});

test("tri-training trims what a model learns from, and not what it is measured on", async () => {
  const cohort = [2, 3, 4, 5].map((person) => ({
    id: `${person}`,
    units: extractStream(standard, [swipes(person, 45)]),
  }));
  const { signal, context } = cohort[0].units[0];
  const visits = { first: [swipes(1, 40, 1)], second: [swipes(1, 30, 2), swipes(3, 8, 3)] };
  const task = {
    userId: "1",
    batches: Object.entries(visits).flatMap(([visit, batches]) =>
      batches.map((samples, index) => {
        const id = `${visit}-${index}`;
        return { id, run: id, visit, learned: false, packed: packSamples(samples) };
      }),
    ),
    currentSpaces: [{ id: "space", signal, context }],
    spaces: new Map([["space", await buildSharedSpace(standard, cohort)]]),
    activeVersions: [],
    knownDigests: [],
    featureWeights: {},
  };
  const versionWith = async (triTraining: boolean) =>
    (await fitProfile({ ...task, triTraining })).versions.find((each) => each.sharedSpaceId);

  const [cleaned, whole] = [await versionWith(true), await versionWith(false)];

  expect(cleaned.amount).toBeLessThan(whole.amount);
  expect(whole.errors.genuineTrials).toBeGreaterThan(20);
  expect(cleaned.errors).toEqual(whole.errors);
});
