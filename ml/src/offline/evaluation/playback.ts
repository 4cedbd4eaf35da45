import type { TimeSpan } from "@stillme/schema";
import {
  DEFAULT_DECISION_POLICY,
  type DecisionPolicy,
  type DecisionState,
  type Evidence,
  NO_DOUBT,
  NO_TRUST,
  stateAt,
  step,
} from "../../core/index.js";

/** A recording's evidence about one owner, on a clock that starts at 0. */
export interface Playback {
  evidence: readonly Evidence[];
  durationMs: number;
}

export interface OwnPlay {
  challenges: number;
  /** When the session first reached ALLOW, or Infinity. */
  allowMs: number;
  durationMs: number;
  /** Where a takeover starts from. */
  state: DecisionState;
}

/** Times since the takeover, or Infinity if the recording ended first. */
export interface TakeoverPlay {
  challengeMs: number;
  lockMs: number;
}

/** Plays an owner's recording in a new session. They pass each challenge at once. */
export function playAsOwner(
  { evidence, durationMs }: Playback,
  policy = DEFAULT_DECISION_POLICY,
  doubt = NO_DOUBT,
): OwnPlay {
  let state: DecisionState = { doubt, trust: NO_TRUST, learning: false };
  let challenges = 0;
  let allowMs = Infinity;
  for (const piece of evidence) {
    state = observe(state, piece, policy);
    if (stateAt(state, piece.end) === "ALLOW") allowMs = Math.min(allowMs, piece.end);
    if (!state.doubt.open) continue;
    challenges++;
    state = step(state, { kind: "challenge", passed: true, now: piece.end }, policy).state;
  }
  return { challenges, allowMs, durationMs, state };
}

/** Plays someone else's recording on from the end of the owner's. They answer no challenge. */
export function playAsThief(
  after: OwnPlay,
  { evidence }: Pick<Playback, "evidence">,
  policy = DEFAULT_DECISION_POLICY,
): TakeoverPlay {
  let { state } = after;
  let challengeMs = Infinity;
  for (const piece of evidence) {
    state = observe(state, delayed(piece, after.durationMs), policy);
    if (state.doubt.open) challengeMs = Math.min(challengeMs, piece.end);
    if (state.doubt.open === "LOCK") return { challengeMs, lockMs: piece.end };
  }
  return { challengeMs, lockMs: Infinity };
}

export function delayed<Piece extends TimeSpan>(piece: Piece, ms: number): Piece {
  return { ...piece, start: piece.start + ms, end: piece.end + ms };
}

/** What never happened stays in, or a detector would look faster for missing more. */
export function medianOrNever(values: number[]): number | null {
  const median = Float64Array.from(values).sort()[(values.length - 1) >> 1];
  return median < Infinity ? median : null;
}

function observe(state: DecisionState, piece: Evidence, policy: DecisionPolicy): DecisionState {
  return step(state, { kind: "samples", evidence: [piece], now: piece.end }, policy).state;
}
