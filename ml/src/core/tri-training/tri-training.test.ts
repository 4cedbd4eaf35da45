import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../offline/random.js";
import { simulatedCohort, simulatedPerson } from "../../testing/people.js";
import { echoia } from "../echoia/echoia.js";
import { buildSharedSpace, cleanEnrollment } from "../index.js";
import { PARTS, relabel } from "./relabel.js";

test("of a quarter of the labels that are flipped, nearly all are put right", () => {
  const random = seededRandom("flips");
  const truths = Array.from({ length: 300 }, (_, index) => index < 100);
  const examples = truths.map((truth, index) => ({
    features: Float32Array.from({ length: 8 }, () => (truth ? 2 : 0) + random.normal(1)),
    label: truth !== (index % 4 === 0),
    part: index % PARTS,
  }));

  expect(relabel(examples).filter((label, index) => label !== truths[index]).length).toBeLessThan(
    9,
  );
});

let space: Uint8Array;
beforeAll(async () => {
  space = await buildSharedSpace(echoia, simulatedCohort(echoia, 6, { seconds: 30 }));
});
const borrowed = simulatedPerson(echoia, 3, { seconds: 12, take: 1 }).units;

test("a borrower's stretch is left out of an enrollment, and all of the owner's stays", () => {
  const { id, units } = simulatedPerson(echoia, 20, { seconds: 100 });

  const kept = cleanEnrollment(echoia, { id, units: units.toSpliced(29, 0, ...borrowed) }, space);

  expect(kept.map((unit) => units.indexOf(unit))).toEqual([...units.keys()]);
});

test("an enrollment that would become too short for a model stays whole", () => {
  const { id, units: own } = simulatedPerson(echoia, 20, { seconds: 55 });
  const units = [...own, ...borrowed.slice(0, 5)];

  expect(cleanEnrollment(echoia, { id, units }, space).length).toBe(units.length);
});
