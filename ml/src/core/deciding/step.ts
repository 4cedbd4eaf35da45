import type { Signal } from "@stillme/schema";
import {
  type Cause,
  type DecisionState,
  type Doubt,
  type Evidence,
  NO_DOUBT,
  NO_TRUST,
  riskAt,
  type SessionState,
  stateAt,
  type Trust,
} from "./state.js";
import { type DecisionPolicy, type Thresholds, thresholdsFor } from "./thresholds.js";

export const FRESH_MS = 60_000;
export const VERIFIED_MS = 120_000;
/** How long suspicion that opened no doubt is carried into new sessions. */
export const SUSPICION_MEMORY_MS = 24 * 3_600_000;

export type Observation = { now: number } & (
  | SamplesObservation
  | { kind: "login"; strong: boolean }
  | { kind: "challenge"; passed: boolean }
  | { kind: "fraud" }
  | { kind: "lock" }
  | { kind: "unlock" }
);

interface SamplesObservation {
  kind: "samples";
  evidence: readonly Evidence[];
  /** How many stretches of the samples the profile has seen before. */
  copies?: number;
  /** What each signal's evidence is multiplied by. The default is 1. */
  weights?: Partial<Record<Signal, number>>;
}

export interface Score {
  risk: number;
  /** Each signal's summed log-likelihood ratio in this observation. */
  parts: Partial<Record<Signal, number>>;
}

export interface StateChange {
  from: SessionState;
  to: SessionState;
}

export interface StepResult {
  state: DecisionState;
  score: Score;
  /** Every change in order: one batch can pass through CHALLENGE on its way to LOCK. */
  events: StateChange[];
}

/** The one place where a session's state changes. Pure: time comes in with the observation. */
export function step(
  state: DecisionState,
  observation: Observation,
  policy: DecisionPolicy,
): StepResult {
  const { now } = observation;
  const events: StateChange[] = [];
  const parts: Score["parts"] = {};
  let current = state;
  let shown = stateAt(state, now);
  const announce = () => {
    const to = stateAt(current, now);
    if (to !== shown) events.push({ from: shown, to });
    shown = to;
  };

  if (observation.kind === "samples") {
    const thresholds = thresholdsFor(policy);
    const { copies = 0, weights = {} } = observation;
    let floor = state.doubt.suspicion;
    const take = (cause: Cause, ratio: number, fresh: Evidence | null) => {
      // The owner's samples, held back or copied, must not wash away what fresh ones have shown.
      const next = nextDoubt(current.doubt, cause, ratio, fresh ? 0 : floor, thresholds);
      const doubt = { ...next, updatedAt: now };
      if (fresh) floor = doubt.suspicion;
      // A place stays the owner's in a thief's hand.
      const trust = nextTrust(current.trust, doubt, cause === "context" ? null : fresh, thresholds);
      current = { ...current, doubt, trust };
      if (doubt.open) announce();
    };
    for (const evidence of observation.evidence) {
      // A backlog from before a passed challenge has been answered by it.
      if (evidence.late && evidence.end <= (state.trust.passedAt ?? -Infinity)) continue;
      const { signal } = evidence;
      const logLikelihoodRatio = evidence.logLikelihoodRatio * (weights[signal] ?? 1);
      parts[signal] = (parts[signal] ?? 0) + logLikelihoodRatio;
      take(
        signal,
        logLikelihoodRatio,
        evidence.late || copies > 0 ? null : { ...evidence, logLikelihoodRatio },
      );
    }
    for (let copy = 0; copy < copies; copy++) {
      take("copied_samples", -thresholds.challenge / 2, null);
    }
  } else if (observation.kind === "challenge") {
    current = observation.passed
      ? verified(state, now, { passedAt: now })
      : locked(state, "failed_challenge", now);
  } else if (observation.kind === "fraud") {
    current = locked(state, "fraud", now);
  } else if (observation.kind === "lock") {
    current = locked(state, "review", now);
  } else if (observation.kind === "unlock") {
    // Nobody has proved anything, so the session is not verified.
    current = { ...state, doubt: NO_DOUBT, trust: { ...NO_TRUST, passedAt: now } };
  } else if (!state.doubt.open) {
    if (observation.strong) current = verified(state, now);
    else if (now - state.doubt.updatedAt > SUSPICION_MEMORY_MS)
      current = { ...state, doubt: NO_DOUBT };
  }
  announce();
  return { state: current, score: { risk: riskAt(current, now, policy), parts }, events };
}

function verified(state: DecisionState, now: number, more?: Partial<Trust>): DecisionState {
  return {
    ...state,
    doubt: NO_DOUBT,
    trust: { ...NO_TRUST, verifiedUntil: now + VERIFIED_MS, ...more },
  };
}

function locked(state: DecisionState, cause: Cause, now: number): DecisionState {
  const causes = [...new Set([...state.doubt.causes, cause])];
  return {
    ...state,
    doubt: { ...state.doubt, open: "LOCK", updatedAt: now, causes },
    trust: NO_TRUST,
  };
}

function nextDoubt(
  doubt: Doubt,
  cause: Cause,
  ratio: number,
  floor: number,
  { challenge, lock }: Thresholds,
): Doubt {
  if (doubt.open === "LOCK") return doubt;
  const relief = cause === "context" ? Math.min(ratio, doubt.fromContext) : ratio;
  const suspicion = Math.max(doubt.suspicion - relief, floor, doubt.open ? challenge : 0);
  const fromContext = Math.min(suspicion, doubt.fromContext - (cause === "context" ? relief : 0));
  let { causes } = doubt;
  if (suspicion === 0) causes = [];
  else if (ratio < 0 && !causes.includes(cause)) causes = [...causes, cause];
  const open = suspicion >= lock ? "LOCK" : suspicion >= challenge ? "CHALLENGE" : null;
  return { ...doubt, open, suspicion, fromContext, causes };
}

function nextTrust(
  trust: Trust,
  doubt: Doubt,
  fresh: Evidence | null,
  { allow, challenge }: Thresholds,
): Trust {
  if (doubt.open) return NO_TRUST;
  if (doubt.suspicion >= challenge / 2) return { ...trust, support: [], allowUntil: null };
  if (!fresh) return trust;

  const support = trust.support.filter(([time]) => time > fresh.end - FRESH_MS);
  support.push([fresh.end, fresh.logLikelihoodRatio]);
  let sum = 0;
  for (let oldest = support.length - 1; oldest >= 0; oldest--) {
    sum += support[oldest][1];
    // ALLOW lasts until the oldest evidence that it rests on is no longer fresh.
    if (sum >= allow) {
      return {
        ...trust,
        support: support.slice(oldest),
        allowUntil: support[oldest][0] + FRESH_MS,
      };
    }
  }
  return { ...trust, support };
}
