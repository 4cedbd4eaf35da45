import { expect, test } from "vitest";
import { DEFAULT_DECISION_POLICY, type Evidence, thresholdsFor } from "../../core/index.js";
import { markedDataSet, type Script, spyFamily } from "../testing/spy-family.js";
import { SPANS } from "./options.js";
import { playAsOwner, playAsThief } from "./playback.js";
import { evaluateTakeovers } from "./takeover.js";

const { challenge, lock } = thresholdsFor(DEFAULT_DECISION_POLICY);

/** One piece of evidence a second. */
function playback(ratios: number[]) {
  const evidence = ratios.map(
    (logLikelihoodRatio, second): Evidence => ({
      signal: "motion",
      context: "moving",
      start: 1000 * second,
      end: 1000 * (second + 1),
      logLikelihoodRatio,
    }),
  );
  return { evidence, durationMs: 1000 * ratios.length };
}

async function run(tests: Script[], activities?: string[]) {
  const set = await markedDataSet(tests.map((test) => ({ enroll: [["walking", 70]], test })));
  return evaluateTakeovers(set, { family: spyFamily().family, span: SPANS.motion, activities });
}

test("an owner passes each challenge, and can draw another", () => {
  const doubtful = -0.6 * challenge;

  expect(playAsOwner(playback(Array(5).fill(doubtful))).challenges).toBe(2);
});

test("a takeover inherits the owner's suspicion, and is timed from its own start", () => {
  const thief = playback([-0.6 * challenge, -0.6 * challenge, 0, -lock]);

  const afterCalm = playAsThief(playAsOwner(playback([1, 1, 1])), thief);
  const afterDoubt = playAsThief(playAsOwner(playback([1, 1, -0.6 * challenge])), thief);

  expect(afterCalm).toEqual({ challengeMs: 2000, lockMs: 4000 });
  expect(afterDoubt.challengeMs).toBe(1000);
});

test("takeovers that are caught late or never stay in every figure", async () => {
  const prompt: Script = [["walking", 90]];
  const late: Script = [["flat", 30], ...prompt];
  const never: Script = [["flat", 90]];

  const summary = await run([prompt, late, late, never, never, never]);

  expect(summary).toMatchObject({
    owners: 6,
    ownerRecordings: 6,
    ownersChallenged: 0,
    challengesPerOwnerHour: 0,
    takeovers: 6,
    caughtWithin30s: 1 / 6,
    caughtWithin60s: 3 / 6,
    locked: 3 / 6,
  });
  expect(summary.medianSecondsToChallenge).toBeGreaterThan(30);
  expect(await run([prompt, never, never, never, never, never])).toMatchObject({
    medianSecondsToChallenge: null,
    medianSecondsToLock: null,
  });
});

test("rows that the activity leaves out take no time", async () => {
  const broken: Script = [
    ["flat", 40],
    ["walking", 2],
    ["flat", 40],
    ["walking", 60],
  ];

  const summary = await run(Array(6).fill(broken), ["moving"]);

  expect(summary.caughtWithin30s).toBe(1);
  expect(summary).toEqual(await run(Array(6).fill([["walking", 62]])));
});

test("an owner's challenges count against all the time that owners played", async () => {
  const { family } = spyFamily();
  const score = family.score;
  // In their test recording, p0 moves like nobody.
  family.score = async (requests) =>
    (await score(requests)).map((scores, request) =>
      scores.map((value, index) => {
        const { isTest, person } = requests[request].units[index];
        return isTest && person === 0 ? 0 : value;
      }),
    );
  const set = await markedDataSet(
    Array(6).fill({ enroll: [["walking", 70]], test: [["walking", 60]] }),
  );

  const summary = await evaluateTakeovers(set, { family, span: SPANS.motion });

  expect(summary.ownersChallenged).toBe(1 / 6);
  // p0 is challenged as quickly as a thief, over and over, in a tenth of an hour of everyone's time.
  const challenges = Math.floor(60 / (summary.medianSecondsToChallenge ?? Number.NaN));
  expect(summary.challengesPerOwnerHour).toBeCloseTo(10 * challenges);
});
