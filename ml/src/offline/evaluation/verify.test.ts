import { expect, test } from "vitest";
import { markedDataSet, type Script, spyFamily } from "../testing/spy-family.js";
import { type EvaluationOptions, SPANS } from "./options.js";
import { evaluateVerification } from "./verify.js";

const enroll: Script = [["walking", 70]];
const everyone = (count: number, test: Script = [["walking", 25]]) =>
  Array.from({ length: count }, () => ({ enroll, test }));

async function run(
  people: Parameters<typeof markedDataSet>[0],
  options: Partial<EvaluationOptions> = {},
) {
  const spy = spyFamily();
  const set = await markedDataSet(people);
  const result = await evaluateVerification(set, {
    family: spy.family,
    span: SPANS.motion,
    ...options,
  });
  const own = result.trials.filter(({ owner, person }) => owner === "p0" && person === "p0");
  return { ...spy, ...result, own };
}

test("a model sees its owner's enrollment and the other folds, and nothing else", async () => {
  const { fits, scored } = await run(everyone(9));

  expect(new Set(fits.map(({ id }) => id)).size).toBe(9);
  for (const { id, units, cohort } of fits) {
    const owner = Number(id.slice(1));
    expect(units.filter((unit) => unit.person !== owner || unit.isTest)).toEqual([]);
    const background = new Set(cohort?.flatMap((person) => person.units.map((u) => u.person)));
    expect([...background]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8].filter((p) => p % 3 !== owner % 3));
  }
  // Calibration scores units too: of the fold's, it may see only the owner's enrollment.
  const ofFold = scored.filter(({ owner, unit }) => unit.person % 3 === owner % 3);
  expect(ofFold.filter(({ owner, unit }) => !unit.isTest && unit.person !== owner)).toEqual([]);
  // Two trials of ten units each, from three people, against nine owners.
  expect(ofFold.filter(({ unit }) => unit.isTest)).toHaveLength(2 * 10 * 3 * 9);
});

test("folds follow the order of ids as strings", async () => {
  const { trials } = await run(everyone(11));

  // p0 p1 p10 | p2 p3 p4 | p5 p6 p7 | p8 p9
  const met = trials.filter(({ owner }) => owner === "p0").map(({ person }) => person);
  expect([...new Set(met)]).toEqual(["p0", "p2", "p5", "p8"]);
});

test("a trial sees only the samples of its own span", async () => {
  const { scored } = await run(everyone(4), { background: 0 });

  const spans = scored.filter(({ unit }) => unit.isTest).map(({ unit }) => unit.seen);
  expect([...new Set(spans.map(({ first, last }) => `${first}-${last}`))]).toEqual([
    "0-9900",
    "10000-19900",
  ]);
});

test("labels choose trials within unbroken stretches, and never what is trained on", async () => {
  const test: Script = [
    ["walking", 14],
    ["upstairs", 7],
    ["sitting", 30],
    ["walking", 9],
    ["", 2],
    ["jogging", 10],
  ];
  const unlabeled: Script = [
    ["", 70],
    ["sitting", 70],
  ];
  const people = Array.from({ length: 6 }, () => ({ enroll: unlabeled, test }));

  const { own, fits } = await run(people, { activities: ["moving"] });

  expect(own.map(({ start }) => start)).toEqual([0, 10_000, 62_000]);
  expect(own.every(({ score }) => score > 0)).toBe(true);
  expect(new Set(fits.map(({ units }) => units[0].context))).toEqual(new Set(["moving"]));
});

test("a trial with no evidence counts, with a neutral score", async () => {
  const test: Script = [
    ["walking", 10],
    ["flat", 10],
    ["walking", 5],
    // Nobody enrolled sitting.
    ["sitting", 15],
  ];

  const { own, summary } = await run(everyone(6, test));

  const [full, flat, half, unenrolled] = own.map(({ score }) => score);
  expect(full).toBeGreaterThan(0);
  expect([flat, unenrolled]).toEqual([0, 0]);
  expect(half).toBeCloseTo(full / 2);
  expect(summary).toMatchObject({ genuineTrials: 24, impostorTrials: 24, abstained: 0.5 });
  // Half of each side ties at zero, so the curve runs straight from (50%, 0) to (0, 50%).
  expect(summary.pooledEer).toBeCloseTo(0.25);
});

test("an owner who enrolled too little still counts", async () => {
  const people = everyone(6);
  people[0].enroll = [["walking", 30]];

  const { own, summary } = await run(people);

  expect(own.map(({ score }) => score)).toEqual([0, 0]);
  expect(summary.users[0]).toMatchObject({ owner: "p0", eer: 0.5 });
});

test("people without enrollment or without a trial are only background", async () => {
  const people = [...everyone(4), { test: enroll }, { enroll, test: [["walking", 9]] as Script }];

  const { trials, cohorts } = await run(people);

  expect(new Set(trials.map(({ person }) => person))).toEqual(new Set(["p0", "p1", "p2", "p3"]));
  expect(cohorts[0].map(({ id }) => id)).toEqual(["p1", "p2", "p4", "p5"]);
});

test("limiting the owners leaves their trials as they are in a full run", async () => {
  const full = await run(everyone(9));

  const limited = await run(everyone(9), { owners: 2 });

  expect(limited.trials).toEqual(full.trials.filter(({ owner }) => owner < "p2"));
  expect(new Set(limited.fits.map(({ id }) => id))).toEqual(new Set(["p0", "p1"]));
});

test("the background can be limited, down to none", async () => {
  const five = await run(everyone(9), { background: 5 });
  const none = await run(everyone(9), { background: 0 });

  expect(five.cohorts.map((cohort) => cohort.length)).toEqual([5, 5, 5]);
  expect(none.cohorts).toEqual([]);
  expect(none.summary.owners).toBe(9);
});

test.each([
  [3, {}, /no owner has an impostor/],
  [
    4,
    { span: { count: 60, unit: "s" as const } },
    /nobody has both an enroll recording and a test recording with 60 s/,
  ],
  [4, { activities: ["walking", "joging"] }, /"joging"; their labels are "walking"/],
  [4, { signals: ["touch" as const] }, /reads motion, not touch/],
  [4, { family: { ...spyFamily().family, fitsSolo: false } }, /needs \d+ background people/],
])("a run that cannot be made says why (%#)", async (people, options, message) => {
  await expect(run(everyone(people), options)).rejects.toThrow(message);
});
