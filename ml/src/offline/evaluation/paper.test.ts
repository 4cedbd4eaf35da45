import { expect, test } from "vitest";
import type { Family, Owner, Person } from "../../core/index.js";
import { type MarkedUnit, markedDataSet, type Script, spyFamily } from "../testing/spy-family.js";
import { SPANS } from "./options.js";
import { evaluateByPaper } from "./paper.js";
import { evaluateSubsets } from "./subsets.js";

const SCRIPT: Script = [
  ["walking", 20],
  ["sitting", 10],
];

function people(count: number) {
  return markedDataSet(Array.from({ length: count }, () => ({ enroll: SCRIPT, test: SCRIPT })));
}

function keyOf({ person, isTest, start }: MarkedUnit): string {
  return `${person}/${isTest}/${start}`;
}

/** Accepts the owner and person 2, and notes each window that a model meets again in its test. */
function paperSpy(name: string) {
  let cohort: Person<MarkedUnit>[] = [];
  let owners: Owner<MarkedUnit>[] = [];
  const leaked: string[] = [];
  const ownersInBackground: string[] = [];
  const family: Family<MarkedUnit> = {
    ...spyFamily().family,
    name,
    async fitShared(given) {
      cohort = given;
      return new Uint8Array();
    },
    async fit(given) {
      owners = given;
      return given.map((_, index) => Uint8Array.of(index));
    },
    score: async (requests) =>
      requests.map(({ model: [index], units }) => {
        const { units: own, heldOut = [] } = owners[index];
        const others = cohort.flatMap(({ id, units }) => (heldOut.includes(id) ? [] : units));
        const seen = new Set([...own, ...others].map(keyOf));
        leaked.push(...units.map(keyOf).filter((key) => seen.has(key)));
        ownersInBackground.push(...others.filter((u) => u.person === own[0].person).map(keyOf));
        return units.map(({ person }) => (person === own[0].person || person === 2 ? 1 : -1));
      }),
  };
  return { family, leaked, ownersInBackground };
}

test("every window of the activity is tested once per owner, by a model that never saw it", async () => {
  const { family, leaked, ownersInBackground } = paperSpy("deepauthen");
  const options = { family, span: SPANS.motion, activities: ["walking"], owners: 2 };

  const { summary } = await evaluateByPaper(await people(3), options);

  expect(summary).toMatchObject({ owners: 2, genuineTrials: 80, impostorTrials: 160 });
  expect(summary).toMatchObject({ tpr: 1, tnr: 0.5, accuracy: expect.closeTo(2 / 3) });
  expect([leaked, ownersInBackground]).toEqual([[], []]);
});

test("ST-SVD is tested on five windows of others for each of the owner's", async () => {
  const { family } = paperSpy("stsvd");

  const { summary } = await evaluateByPaper(await people(8), {
    family,
    span: SPANS.motion,
    owners: 1,
  });

  expect(summary).toMatchObject({ genuineTrials: 60, impostorTrials: 300 });
});

test("EchoIA is tested on all but the first tenth of each owner's time, after learning the earlier", async () => {
  const { family, leaked } = paperSpy("echoia");
  const sizes: number[] = [];
  const fit: typeof family.fit = (owners, shared) => {
    sizes.push(...owners.map(({ units }) => units.length));
    return family.fit(owners, shared);
  };

  const { summary } = await evaluateByPaper(await people(3), {
    family: { ...family, fit },
    span: SPANS.motion,
    owners: 1,
  });

  expect(summary).toMatchObject({ genuineTrials: 54, impostorTrials: 9 });
  expect([sizes, leaked]).toEqual([[6, 12, 18, 24, 30, 36, 42, 48, 54], []]);
});

test("each of a family's subsets is measured by its own model", async () => {
  const { family } = paperSpy("stsvd");
  const blind: typeof family = {
    ...family,
    score: async (requests) => requests.map(({ units }) => units.map(() => 1)),
  };
  const subsets = () => new Map(Object.entries({ all: family, none: blind }));
  const [set, span] = [await people(2), SPANS.motion];

  const summary = await evaluateSubsets(
    set,
    { family: { ...family, subsets }, span },
    evaluateByPaper,
  );

  expect(summary.subsets).toMatchObject([
    { name: "all", tnr: 1 },
    { name: "none", tnr: 0 },
  ]);
  await expect(evaluateSubsets(set, { family, span }, evaluateByPaper)).rejects.toThrow(
    "no subsets",
  );
});

test.each([
  ["standard", 3, "follows no paper"],
  ["stsvd", 1, "needs two people"],
])("refuses %s on %i people", async (name, count, reason) => {
  const options = { family: paperSpy(name).family, span: SPANS.motion };

  await expect(evaluateByPaper(await people(count), options)).rejects.toThrow(reason);
});

test("a subset that reads none of the set's signals is skipped, with a note", async () => {
  const { family } = paperSpy("stsvd");
  const subsets = () =>
    new Map(Object.entries({ far: { ...family, inputs: ["context"] }, family }));
  const notes: string[] = [];

  const summary = await evaluateSubsets(
    await people(2),
    { family: { ...family, subsets }, span: SPANS.motion, onProgress: (note) => notes.push(note) },
    evaluateByPaper,
  );

  expect(summary.subsets).toMatchObject([{ name: "family" }]);
  expect(notes[0]).toBe("Subset: far is skipped, as it reads only context");
});
