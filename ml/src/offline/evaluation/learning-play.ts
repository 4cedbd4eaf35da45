import {
  DEFAULT_DECISION_POLICY,
  type DecisionPolicy,
  type DecisionState,
  type Evidence,
  NO_DOUBT,
  NO_TRUST,
  step,
  type Unit,
} from "../../core/index.js";
import { HeldBack } from "./held-back.js";
import type { LearningProfile } from "./learning-profile.js";
import { delayed } from "./playback.js";

/** A recording's units in the order in which they end, on a clock that starts at 0. */
export interface Session {
  units: Unit[];
  durationMs: number;
}

export interface LearningRules {
  learns: boolean;
  feedback: boolean;
  policy?: DecisionPolicy;
}

export interface OwnSession {
  challenges: number;
  durationMs: number;
  /** Where a takeover starts from. */
  state: DecisionState;
}

/** Units are weighed so many at a time, since the models may change or the thief be caught. */
const CHUNK = 32;

/**
 * Plays an owner's recording in a new session. They pass each challenge at once. What is still held
 * back at its end is learned then, so that the next session and any thief meet all of it.
 */
export async function playAndLearn(
  profile: LearningProfile,
  { units, durationMs }: Session,
  { learns, feedback, policy = DEFAULT_DECISION_POLICY }: LearningRules,
): Promise<OwnSession> {
  let state: DecisionState = { doubt: NO_DOUBT, trust: NO_TRUST, learning: false };
  let challenges = 0;
  const held = new HeldBack(units);
  for (let next = 0; next < units.length; ) {
    const now = units[next].end;
    await profile.learn(held.release(now));
    const until = held.nextRelease(now);
    const chunk = units.slice(next, next + CHUNK).filter(({ end }) => end < until);
    next += chunk.length;
    for (const piece of await profile.weigh(chunk)) {
      state = observe(profile, state, piece, policy);
      if (!state.doubt.open) continue;
      challenges++;
      if (feedback) profile.lowerWeights(state.doubt.causes);
      if (learns) held.holdAround(piece.end);
      state = step(state, { kind: "challenge", passed: true, now: piece.end }, policy).state;
    }
  }
  await profile.learn(held.release(Infinity));
  return { challenges, durationMs, state };
}

/** Plays someone else on from the owner's session: their units until a challenge, or Infinity. */
export async function unitsUntilChallenge(
  profile: LearningProfile,
  after: OwnSession,
  { units }: Session,
  policy = DEFAULT_DECISION_POLICY,
): Promise<number> {
  let { state } = after;
  for (let next = 0; next < units.length; next += CHUNK) {
    for (const piece of await profile.weigh(units.slice(next, next + CHUNK))) {
      state = observe(profile, state, delayed(piece, after.durationMs), policy);
      if (state.doubt.open) return units.findLastIndex(({ end }) => end <= piece.end) + 1;
    }
  }
  return Infinity;
}

function observe(
  profile: LearningProfile,
  state: DecisionState,
  piece: Evidence,
  policy: DecisionPolicy,
): DecisionState {
  const weights = profile.signalFactors();
  return step(state, { kind: "samples", evidence: [piece], weights, now: piece.end }, policy).state;
}
