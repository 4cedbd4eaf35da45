import type { Signal, TimeSpan } from "@stillme/schema";
import type { Slot } from "../family.js";
import { type DecisionPolicy, thresholdsFor } from "./thresholds.js";

export type SessionState = "LEARNING" | "UNKNOWN" | "ALLOW" | "CHALLENGE" | "LOCK";

/** What one unit says, on the session's clock. */
export interface Evidence extends Slot, TimeSpan {
  /** Calibrated, scaled for overlap and capped. Positive speaks for the owner. */
  logLikelihoodRatio: number;
  /** Late evidence can add doubt, but gives no trust. */
  late?: boolean;
}

export type Cause = Signal | "copied_samples" | "failed_challenge" | "fraud" | "review";

/** What stands against a profile. It outlives sessions, so restarting the app gains nothing. */
export interface Doubt {
  open: "CHALLENGE" | "LOCK" | null;
  /** The CUSUM of evidence against the owner. It stops at zero, so trust cannot be saved up. */
  suspicion: number;
  /** The part of it that came from context, which is all that context can take back. */
  fromContext: number;
  /** When evidence last arrived. */
  updatedAt: number;
  /** What raised the suspicion. */
  causes: Cause[];
}

/** What speaks for one session. */
export interface Trust {
  /** The newest evidence as [time, ratio], back to where it suffices for ALLOW. */
  support: [number, number][];
  allowUntil: number | null;
  verifiedUntil: number | null;
  /** When a challenge was last passed. */
  passedAt?: number;
}

export interface DecisionState {
  doubt: Doubt;
  trust: Trust;
  /** The profile has no model, or this visit is enrolling. */
  learning: boolean;
}

export const NO_DOUBT: Doubt = {
  open: null,
  suspicion: 0,
  fromContext: 0,
  updatedAt: 0,
  causes: [],
};
export const NO_TRUST: Trust = { support: [], allowUntil: null, verifiedUntil: null };

/** The state at a moment. ALLOW lapses here, on read, so silence needs no timer. */
export function stateAt({ doubt, trust, learning }: DecisionState, now: number): SessionState {
  if (doubt.open) return doubt.open;
  if (learning) return "LEARNING";
  return trust.allowUntil !== null && now < trust.allowUntil ? "ALLOW" : "UNKNOWN";
}

/** Whether a person has decided against the profile, and not the evidence alone. */
export function isJudged({ causes }: Doubt): boolean {
  return causes.includes("fraud") || causes.includes("review");
}

/** Log-odds per challenge threshold: no evidence reads as 0.05, a challenge as 0.5. */
const RISK_SLOPE = 3;

/** The risk at a moment, from 0 to 1. */
export function riskAt(state: DecisionState, now: number, policy: DecisionPolicy): number {
  const { doubt } = state;
  if (doubt.causes.includes("failed_challenge") || isJudged(doubt)) return 1;
  const { allow, challenge } = thresholdsFor(policy);
  const net = doubt.suspicion - (stateAt(state, now) === "ALLOW" ? allow : 0);
  return 1 / (1 + Math.exp(RISK_SLOPE * (1 - net / challenge)));
}
