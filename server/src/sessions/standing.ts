import {
  type DecisionState,
  FEATURES,
  isInUse,
  NO_TRUST,
  riskAt,
  type SessionState,
  stateAt,
} from "@stillme/ml/core";
import { hasRunOutOfTime } from "../enrollment/enrollment.service.js";
import { ApiError } from "../errors.js";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import { SESSION_IDLE_MS } from "../limits.js";
import { isDoubt, reasonsFor } from "./reasons.js";
import type { SessionEnd } from "./session.entity.js";
import type { SessionView } from "./session-view.js";

/** How a session stands at one moment. Times are on the server's clock. */
export interface Standing extends BatchAnswer {
  /** Differs from `state`, which is what the app sees, only in monitor mode. */
  decidedState: SessionState;
  risk: number | null;
  reasons: string[];
  allowUntil: number | null;
}

export function standingOf(view: SessionView, now: number): Standing {
  const decision = decisionStateOf(view, now);
  const time = now + view.skewMs;
  const state = stateAt(decision, time);
  const ifAhead = (until: number | null) =>
    until !== null && until > time ? until - view.skewMs : null;
  const enrolling = isEnrolling(view, now);
  return {
    state: view.policy.mode === "MONITOR" && isDoubt(state) ? "UNKNOWN" : state,
    decidedState: state,
    unused: enrolling ? [] : FEATURES.filter((feature) => !isInUse(view.weights, feature)),
    risk: state === "LEARNING" ? null : riskAt(decision, time, view.policy),
    reasons: reasonsFor(state, view, enrolling),
    verifiedUntil: ifAhead(decision.trust.verifiedUntil),
    allowUntil: ifAhead(decision.trust.allowUntil),
  };
}

export function decisionStateOf(view: SessionView, now: number): DecisionState {
  return {
    doubt: view.doubt,
    trust: endOf(view, now) ? NO_TRUST : view.trust,
    learning: view.models.length === 0 || isEnrolling(view, now),
  };
}

export function isEnrolling(view: SessionView, now: number): boolean {
  if (!view.enrollment || view.userInDoubt || endOf(view, now)) return false;
  return view.models.length === 0 || !hasRunOutOfTime(view.enrollment.openedAt, now);
}

/** Worked out on read, so an idle session is over on time, whenever a sweep records it. */
export function endOf(view: SessionView, now: number): { at: Date; reason: SessionEnd } | null {
  if (view.endedAt && view.endReason) return { at: view.endedAt, reason: view.endReason };
  const idleAt = view.lastSeenAt.getTime() + SESSION_IDLE_MS;
  return now >= idleAt ? { at: new Date(idleAt), reason: "IDLE" } : null;
}

export function requireOpen(view: SessionView, now: number): void {
  switch (endOf(view, now)?.reason) {
    case "BACKEND":
      throw new ApiError("SESSION_ENDED", "The backend ended this session.");
    case "IDLE":
      throw new ApiError("SESSION_ENDED", "This session ended because it was idle.");
    case "DEVICE_REVOKED":
      throw new ApiError("DEVICE_REVOKED", "This session ended because its device was revoked.");
    case "CONSENT_WITHDRAWN":
      throw new ApiError("CONSENT_REQUIRED", "This session ended because consent was withdrawn.");
  }
}

export function answerOf({ state, verifiedUntil, unused }: Standing): BatchAnswer {
  return { state, verifiedUntil, unused };
}
