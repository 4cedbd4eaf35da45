import {
  DEFAULT_DECISION_POLICY,
  type DecisionState,
  type Evidence,
  NO_DOUBT,
  NO_TRUST,
  step,
} from "../../core/index.js";

/** A recording's evidence about one owner, on a clock that starts at 0. */
export interface Playback {
  evidence: readonly Evidence[];
  durationMs: number;
}

export interface OwnPlay {
  challenges: number;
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
export function playAsOwner({ evidence, durationMs }: Playback): OwnPlay {
  let state: DecisionState = { doubt: NO_DOUBT, trust: NO_TRUST, learning: false };
  let challenges = 0;
  for (const piece of evidence) {
    state = observe(state, piece);
    if (!state.doubt.open) continue;
    challenges++;
    const passed = { kind: "challenge", passed: true, now: piece.end } as const;
    state = step(state, passed, DEFAULT_DECISION_POLICY).state;
  }
  return { challenges, durationMs, state };
}

/** Plays someone else's recording on from the end of the owner's. They answer no challenge. */
export function playAsThief(after: OwnPlay, { evidence }: Playback): TakeoverPlay {
  let { state } = after;
  let challengeMs = Infinity;
  for (const piece of evidence) {
    state = observe(state, delayed(piece, after.durationMs));
    if (state.doubt.open) challengeMs = Math.min(challengeMs, piece.end);
    if (state.doubt.open === "LOCK") return { challengeMs, lockMs: piece.end };
  }
  return { challengeMs, lockMs: Infinity };
}

export function delayed(piece: Evidence, ms: number): Evidence {
  return { ...piece, start: piece.start + ms, end: piece.end + ms };
}

function observe(state: DecisionState, piece: Evidence): DecisionState {
  const observation = { kind: "samples", evidence: [piece], now: piece.end } as const;
  return step(state, observation, DEFAULT_DECISION_POLICY).state;
}
