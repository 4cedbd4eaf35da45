import { expect, test } from "vitest";
import { simulatedCohort } from "../../testing/people.js";
import { standard } from "../standard/standard.js";
import { buildSharedSpace, MIN_COHORT, thinForCohort } from "./shared-space.js";

test("thinning people beforehand changes nothing", async () => {
  const cohort = simulatedCohort(standard, MIN_COHORT, { seconds: 300, gyroscope: false });
  const thinned = cohort.map(thinForCohort);

  const space = await buildSharedSpace(standard, cohort);

  expect(thinned[0].units.length).toBeLessThan(cohort[0].units.length);
  expect(Buffer.compare(await buildSharedSpace(standard, thinned), space)).toBe(0);
});

test("people with no units do not make up a cohort", async () => {
  const cohort = [...simulatedCohort(standard, MIN_COHORT - 1), { id: "silent", units: [] }];

  await expect(buildSharedSpace(standard, cohort)).rejects.toThrow(`not ${MIN_COHORT - 1}`);
});
