import { expect, test } from "vitest";
import { type Comparison, detCurve, frrAtFar } from "./error-rates.js";
import { summarizeComparisons } from "./verify-summary.js";

const trials = (owner: string, person: string, scores: number[]): Comparison[] =>
  scores.map((score) => ({ owner, person, score }));

test("the pooled EER uses one threshold, and each user's EER their own", () => {
  // Each owner is perfect alone. Pooled, a threshold of 3.5 errs on two of four of each kind.
  const summary = summarizeComparisons([
    ...trials("a", "a", [2, 3]),
    ...trials("a", "b", [0, 1]),
    ...trials("b", "b", [6, 7]),
    ...trials("b", "a", [4, 5]),
  ]);

  expect(summary).toMatchObject({
    pooledEer: 0.5,
    meanUserEer: 0,
    frrAt1PercentFar: 0.5,
    genuineTrials: 4,
    impostorTrials: 4,
    owners: 2,
  });
});

test("tied scores cross a threshold together, in whatever order they come", () => {
  const tied = [...trials("a", "a", [0, 1, 1, 1]), ...trials("a", "b", [0, 0, 0, -1])];

  for (const comparisons of [tied, tied.toReversed()]) {
    expect(detCurve(comparisons)).toEqual([
      { far: 1, frr: 0 },
      { far: 0.75, frr: 0 },
      { far: 0, frr: 0.25 },
      { far: 0, frr: 1 },
    ]);
    // On the line from (3/4, 0) to (0, 1/4), both rates are 3/16.
    expect(summarizeComparisons(comparisons).pooledEer).toBeCloseTo(3 / 16);
  }
});

test("FRR at a FAR is that of the lowest threshold which keeps within it", () => {
  const hundred = Array.from({ length: 100 }, (_, index) => index);
  const curve = detCurve([
    ...trials("a", "b", hundred),
    ...trials("a", "a", [50, 97.5, 98.5, 200]),
  ]);

  expect([0, 0.01, 0.02].map((far) => frrAtFar(curve, far))).toEqual([0.75, 0.5, 0.25]);
});

test("the worst tenth and the interval show errors that come from a few people", () => {
  const ids = Array.from({ length: 20 }, (_, index) => `p${index}`);
  // p0 is always wrong and p1 always undecided; the rest are always right.
  const comparisons = ids.flatMap((owner, index) => {
    const sign = [-1, 0][index] ?? 1;
    return ids.flatMap((person) => trials(owner, person, [person === owner ? sign : -sign]));
  });

  const summary = summarizeComparisons(comparisons);
  const repeated = summarizeComparisons(comparisons.flatMap((trial) => Array(10).fill(trial)));

  expect(summary.meanUserEer).toBeCloseTo(1.5 / 20);
  expect(summary.worstDecileEer).toBeCloseTo(0.75);
  expect(summary.pooledEer).toBeCloseTo(1.5 / 20);
  // One draw in eight has neither of the two.
  expect(summary.pooledEerInterval[0]).toBe(0);
  expect(summary.pooledEerInterval[1]).toBeGreaterThan(0.15);
  // More trials of the same people add no certainty.
  expect(repeated.pooledEerInterval[1]).toBeCloseTo(summary.pooledEerInterval[1]);
});

test("an owner who met no impostor has no EER of their own", () => {
  const summary = summarizeComparisons([
    ...trials("a", "a", [0]),
    ...trials("a", "b", [0]),
    ...trials("c", "c", [1]),
  ]);

  expect(summary.users.map(({ eer }) => eer)).toEqual([0.5, null]);
  expect(summary.meanUserEer).toBe(0.5);
});
