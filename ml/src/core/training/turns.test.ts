import { expect, test } from "vitest";
import { simulatedCohort } from "../../testing/people.js";
import { standard } from "../standard/standard.js";
import { planTurns } from "./turns.js";

const cohort = simulatedCohort(standard, 5, { seconds: 100 });
const [owner, ...others] = cohort;
const turns = planTurns(owner, cohort);

test("each of the owner's units is held out once, from a fit that shares no sample with it", () => {
  const heldOut = turns.flatMap(({ genuine }) => genuine.map(({ start }) => start));
  const leaks = turns.flatMap(({ owner: { units }, genuine }) =>
    genuine.filter((unit) => units.some(({ start, end }) => start < unit.end && unit.start < end)),
  );

  expect(heldOut.sort((a, b) => a - b)).toEqual(owner.units.map(({ start }) => start));
  expect(leaks).toEqual([]);
});

test("each other person plays the impostor once, against a fit that leaves them out", () => {
  const leftOut = turns.map((turn) => others.filter(({ id }) => turn.owner.heldOut?.includes(id)));

  expect(
    leftOut
      .flat()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(others.map(({ id }) => id));
  expect(turns.map(({ impostor }) => impostor)).toEqual(
    leftOut.map((people) => people.flatMap(({ units }) => units)),
  );
});
