import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { type Family, mean, standard, type Unit } from "../../core/index.js";
import { extractGraphs } from "../../core/mcbg/units.js";
import { openDataSet } from "../recordings/data-set.js";
import { filesOf } from "../simulated/files.js";
import { SIMULATED_SCREEN, simulateTouch } from "../simulated/touch.js";
import { folderWith } from "../testing/folders.js";
import { evaluateMinorNetworks } from "./minor-networks.js";
import { evaluateMinors } from "./minors.js";
import { SPANS } from "./options.js";

const SIZE_ROW = 5;
const OPTIONS = { family: standard, span: SPANS.touch };

/** Simulated people, of whom the even ones are children. Each has one recording, which enrolls. */
async function dataSet(people: number, ageOf: (person: number) => string, sizeScale = 1) {
  const { screenWidth: screen_width, screenHeight: screen_height } = SIMULATED_SCREEN;
  const files: Record<string, string> = {};
  const manifest = Array.from({ length: people }, (_, index) => {
    const person = `p${100 + index}`;
    const touch = simulateTouch({ person: index, seconds: 50, minor: index % 2 === 0 });
    const size = touch.size?.map((value) => sizeScale * value);
    files[`${person}/only/touch.csv`] = filesOf({ touch: { ...touch, size } }, "")[0].text;
    return { person, recording: "only", screen_width, screen_height, age: ageOf(index) };
  });
  files["recordings.csv"] = stringify(manifest, { header: true });
  return openDataSet(await folderWith(files));
}

const trueAge = (person: number) =>
  (person % 2 === 0 ? ["7", "minor"] : ["18", "adult"])[+(person > 9)];

test("all recordings of everyone of known age are scored, and another device is unfamiliar", async () => {
  const set = await dataSet(37, (person) => (person < 36 ? trueAge(person) : ""));
  const elsewhere = await dataSet(2, () => "", 50);

  const { summary, trials } = await evaluateMinors(set, OPTIONS, elsewhere);

  expect(summary).toMatchObject({ minors: 18, adults: 18 });
  expect(summary.flagsElsewhere).toMatchObject({ recordings: 2, unfamiliar: 1 });
  expect(summary.pooledEer).toBeLessThan(0.15);
  expect(summary.flagsOfMinors.likelyMinor).toBeGreaterThan(0.5);
  expect(summary.flagsOfAdults.likelyMinor).toBeLessThan(0.1);
  expect(trials).toHaveLength(summary.minorTrials + summary.adultTrials);
  expect(trials[0]).toMatchObject({ owner: "", person: "p100", recording: "only" });
});

test("a fold's own ages never reach its detector", async () => {
  const swappedInFirstFold = (person: number) => trueAge(person % 3 === 0 ? person + 1 : person);
  const scoresOfFirst = async (ageOf: typeof trueAge) =>
    (await evaluateMinors(await dataSet(30, ageOf), OPTIONS)).trials.filter(
      ({ person }) => person === "p100",
    );

  const scores = await scoresOfFirst(trueAge);

  expect(scores.length).toBeGreaterThan(3);
  expect(await scoresOfFirst(swappedInFirstFold)).toEqual(scores);
});

test("a set with no ages or too few people, and a span of seconds, are refused", async () => {
  const few = await dataSet(6, trueAge);

  await expect(evaluateMinors(await dataSet(2, () => ""), OPTIONS)).rejects.toThrow("nobody's age");
  await expect(evaluateMinors(few, OPTIONS)).rejects.toThrow("needs 10 minors and 10 adults");
  await expect(evaluateMinors(few, { ...OPTIONS, span: SPANS.motion })).rejects.toThrow("10 s");
});

test.each([
  ["honest", 10],
  ["paper", 1],
] as const)(
  "by the %s protocol, a family's detector meets no stroke that it learned",
  async (protocol, run) => {
    const sizeOf = (unit) => unit.presses[0][SIZE_ROW];
    let learned = new Set<Unit>();
    let border = 0;
    const tested: Unit[][] = [];
    const family: Family = {
      ...standard,
      extract: (samples, tail) => extractGraphs([], samples, tail),
      async fitShared(adults) {
        learned = new Set(adults.flatMap(({ units }) => units));
        return new Uint8Array();
      },
      async fit([minors]) {
        border = mean([[...learned], minors.units].map((units) => mean(units.map(sizeOf))));
        for (const unit of minors.units) learned.add(unit);
        return [new Uint8Array()];
      },
      score: async (requests) =>
        requests.map(({ units }) => {
          tested.push(units.filter((unit) => !learned.has(unit)));
          return units.map((unit) => border - sizeOf(unit));
        }),
    };

    const summary = await evaluateMinorNetworks(
      await dataSet(6, trueAge),
      { ...OPTIONS, family },
      protocol,
    );

    expect(tested.map(({ length }) => length)).toEqual(
      Array(summary.minorTrials + summary.adultTrials).fill(run),
    );
    expect(summary.accuracy).toBeGreaterThan(0.7);
  },
);
