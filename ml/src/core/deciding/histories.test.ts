import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_DOUBT, NO_TRUST, stateAt } from "./state.js";
import { FRESH_MS, step, VERIFIED_MS } from "./step.js";
import { DEFAULT_DECISION_POLICY as POLICY, thresholdsFor } from "./thresholds.js";

// The product's promises about a session, over random histories of everything that can befall it.

const { allow } = thresholdsFor(POLICY);
const STATES = ["LEARNING", "UNKNOWN", "ALLOW", "CHALLENGE", "LOCK"];

const unit = fc.record({
  signal: fc.constantFrom("motion", "touch", "keys", "context"),
  logLikelihoodRatio: fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10),
});
const samples = fc.record({
  kind: fc.constant("samples"),
  units: fc.array(unit, { maxLength: 6 }),
  late: fc.constantFrom(false, false, false, true),
  copies: fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 0, 1),
});
const happening = fc.oneof(
  { weight: 20, arbitrary: samples },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("login"), strong: fc.boolean() }) },
  { weight: 3, arbitrary: fc.constant({ kind: "challenge", passed: true }) },
  {
    weight: 1,
    arbitrary: fc.constantFrom({ kind: "challenge", passed: false }, { kind: "fraud" }),
  },
);
const wait = fc.constantFrom(0, 1_000, 2_560, 2_560, 30_000, 59_999, 60_000, 120_000, 2e8);
const history = fc.array(fc.tuple(happening, wait), { maxLength: 40, size: "max" });

/** Checks every step of every history, and that the histories reach every state. */
function everyStep(check) {
  const reached = new Set();
  fc.assert(
    fc.property(history, fc.constantFrom(false, false, false, true), (happenings, learning) => {
      let [before, now] = [{ doubt: NO_DOUBT, trust: NO_TRUST, learning }, 0];
      const past = [];
      for (const [{ units = [], late, ...rest }, waitMs] of happenings) {
        now += waitMs;
        const evidence = units.map((each) => {
          now += 1_000;
          return { ...each, context: "any", start: now - 1_000, end: now, late };
        });
        const observation = { ...rest, evidence, now };
        const { state: after, ...result } = step(before, observation, POLICY);
        past.push(observation);
        check({ before, after, observation, now, past, ...result });
        reached.add(stateAt(after, now));
        before = after;
      }
    }),
    { seed: 4, numRuns: 150 },
  );
  expect(reached).toEqual(new Set(STATES));
}

test("events tell every change of state, each from where the last one left off", () => {
  everyStep(({ before, after, now, events }) => {
    const path = [stateAt(before, now), ...events.map(({ to }) => to)];
    expect(events.map(({ from }) => from)).toEqual(path.slice(0, -1));
    expect(events.filter(({ from, to }) => from === to)).toEqual([]);
    expect(path.at(-1)).toBe(stateAt(after, now));
  });
});

test("ALLOW rests on enough fresh behavior of the last minute, and silence ends it", () => {
  everyStep(({ after, now, past }) => {
    expect(stateAt(after, now + FRESH_MS)).not.toBe("ALLOW");
    if (stateAt(after, now) !== "ALLOW") return;
    const forOwner = past
      .flatMap(({ evidence, copies }) => (copies ? [] : evidence))
      .filter(({ signal, late, end }) => signal !== "context" && !late && end > now - FRESH_MS)
      .reduce((sum, { logLikelihoodRatio }) => sum + Math.max(0, logLikelihoodRatio), 0);
    expect(forOwner).toBeGreaterThanOrEqual(allow);
  });
});

test("fraud and a failed challenge lock, and only a passed challenge lessens doubt", () => {
  const depth = ({ doubt }) => [null, "CHALLENGE", "LOCK"].indexOf(doubt.open);
  everyStep(({ before, after, observation: { kind, passed }, score }) => {
    if (passed) expect(after.doubt).toEqual(NO_DOUBT);
    else expect(depth(after)).toBeGreaterThanOrEqual(depth(before));
    if (kind === "fraud" || passed === false)
      expect([after.doubt.open, score.risk]).toEqual(["LOCK", 1]);
  });
});

test("a session is verified only by the backend, for two minutes, and never beside doubt", () => {
  everyStep(({ before, after, observation: { passed, strong }, now }) => {
    const verifies = passed || (strong && !before.doubt.open);
    const kept = after.doubt.open ? null : before.trust.verifiedUntil;
    expect(after.trust.verifiedUntil).toBe(verifies ? now + VERIFIED_MS : kept);
  });
});

test("a state that was stored as JSON steps the same, and a step leaves its input alone", () => {
  everyStep(({ before, after, observation }) => {
    const stored = JSON.stringify(before);
    const loaded = JSON.parse(stored);
    expect(JSON.stringify(step(loaded, observation, POLICY).state)).toBe(JSON.stringify(after));
    expect(JSON.stringify(loaded)).toBe(stored);
  });
});
