import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_DOUBT, NO_TRUST, stateAt } from "./state.js";
import { step } from "./step.js";
import { DEFAULT_DECISION_POLICY as POLICY, thresholdsFor } from "./thresholds.js";

const START = { doubt: NO_DOUBT, trust: NO_TRUST, learning: false };
const SEEDED = { seed: 3, numRuns: 300 };
const { allow, challenge, lock } = thresholdsFor(POLICY);

/** One piece of evidence a second, from `from` on. */
function evidenceOf(ratios, from = 0, signal = "motion") {
  return ratios.map((logLikelihoodRatio, index) => {
    const end = from + 1000 * (index + 1);
    return { signal, context: "moving", start: end - 1000, end, logLikelihoodRatio };
  });
}

function observe(state, evidence, more = {}) {
  return step(
    state,
    { kind: "samples", evidence, now: evidence.at(-1)?.end ?? 0, ...more },
    POLICY,
  );
}

const ratios = fc.array(fc.double({ min: -3, max: 3, noNaN: true }), {
  minLength: 1,
  maxLength: 100,
});

test("evidence against the owner passes through CHALLENGE to LOCK", () => {
  const { events, score } = observe(START, evidenceOf([-challenge, challenge - lock - 0.01]));
  expect(events).toEqual([
    { from: "UNKNOWN", to: "CHALLENGE" },
    { from: "CHALLENGE", to: "LOCK" },
  ]);
  expect(score.risk).toBeGreaterThan(0.9);
});

test("ALLOW lasts until the evidence that it rests on is 60 s old", () => {
  const { state } = observe(START, evidenceOf([allow / 2, allow / 2]));
  expect([stateAt(state, 60_999), stateAt(state, 61_000)]).toEqual(["ALLOW", "UNKNOWN"]);
});

test("an hour as the owner buys a thief no time", () => {
  const trusted = observe(START, evidenceOf(Array(3600).fill(2))).state;
  const theft = evidenceOf(Array(4).fill(-1), 3_600_000);
  expect(observe(trusted, theft).state.doubt).toEqual(observe(START, theft).state.doubt);
});

test("a stricter policy asks for more evidence before a challenge", () => {
  const observation = { kind: "samples", evidence: evidenceOf([-challenge]), now: 1000 };
  expect(step(START, observation, { challengeRate: 0.01 }).state.doubt.open).toBeNull();
});

test("suspicion is carried into the next session, unless the login is strong or a day later", () => {
  const { state } = observe(START, evidenceOf([-1]));
  const after = (strong, now) =>
    step(state, { kind: "login", strong, now }, POLICY).state.doubt.suspicion;
  expect([after(false, 3_600_000), after(true, 3_600_000), after(false, 25 * 3_600_000)]).toEqual([
    1, 0, 0,
  ]);
});

test("how evidence is cut into batches changes nothing", () => {
  fc.assert(
    fc.property(ratios, fc.nat(), (values, cut) => {
      const evidence = evidenceOf(values);
      const place = cut % evidence.length;
      const whole = observe(START, evidence).state;
      const pieces = observe(
        observe(START, evidence.slice(0, place)).state,
        evidence.slice(place),
      ).state;
      expect({ ...pieces, doubt: { ...pieces.doubt, updatedAt: 0 } }).toEqual({
        ...whole,
        doubt: { ...whole.doubt, updatedAt: 0 },
      });
    }),
    SEEDED,
  );
});

test("only a passed challenge clears doubt, and doubt leaves no trust", () => {
  const observation = fc.oneof(
    fc.record({ kind: fc.constant("samples"), values: ratios, late: fc.boolean() }),
    fc.record({ kind: fc.constant("login"), strong: fc.boolean() }),
    fc.record({ kind: fc.constant("challenge"), passed: fc.boolean() }),
  );
  const depth = ({ doubt }) => [null, "CHALLENGE", "LOCK"].indexOf(doubt.open);
  fc.assert(
    fc.property(fc.array(fc.tuple(observation, fc.nat(2e8)), { minLength: 1 }), (history) => {
      let [state, now] = [START, 0];
      for (const [{ values = [], ...seen }, wait] of history) {
        const evidence = evidenceOf(values, now + wait).map((each) => ({
          ...each,
          late: seen.late,
        }));
        now += wait + 1000 * values.length;
        const next = step(state, { ...seen, evidence, now }, POLICY);
        if (!seen.passed) expect(depth(next.state)).toBeGreaterThanOrEqual(depth(state));
        if (next.state.doubt.open) expect(next.state.trust).toEqual(NO_TRUST);
        if (seen.late) {
          expect(next.state.trust.allowUntil ?? 0).toBeLessThanOrEqual(state.trust.allowUntil ?? 0);
          expect(next.state.doubt.suspicion).toBeGreaterThanOrEqual(state.doubt.suspicion);
        }
        expect(next.score.risk >= 0.5).toBe(next.state.doubt.open !== null);
        state = next.state;
      }
    }),
    SEEDED,
  );
});

test("context adds doubt, but never grants ALLOW or offsets another signal", () => {
  const contextAlone = (values) => observe(START, evidenceOf(values, 0, "context"));
  expect(contextAlone([-challenge]).state.doubt).toMatchObject({
    open: "CHALLENGE",
    causes: ["context"],
  });
  expect(contextAlone([-1, 5]).state.doubt.suspicion).toBe(0);
  expect(contextAlone(Array(50).fill(3)).events).toEqual([]);
  fc.assert(
    fc.property(ratios, ratios, (behavior, context) => {
      const alone = evidenceOf(behavior);
      const mixed = [...alone, ...evidenceOf(context, 500, "context")].sort(
        (a, b) => a.end - b.end,
      );
      const [without, withContext] = [alone, mixed].map(
        (evidence) => observe(START, evidence).state,
      );
      expect(withContext.doubt.suspicion).toBeGreaterThanOrEqual(
        Math.min(without.doubt.suspicion, challenge) - 1e-9,
      );
    }),
    SEEDED,
  );
});

test("copies count against the session, however like the owner they are", () => {
  const { state } = observe(START, evidenceOf(Array(20).fill(2)), { copies: 2 });
  expect(state).toMatchObject({
    doubt: { open: "CHALLENGE", causes: ["copied_samples"] },
    trust: NO_TRUST,
  });
});

test("a signal's weight scales its evidence", () => {
  const { state, score } = observe(START, evidenceOf([-2]), { weights: { motion: 0.5 } });
  expect([state.doubt.suspicion, score.parts.motion]).toEqual([1, -1]);
});
