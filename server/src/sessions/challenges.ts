import { isJudged } from "@stillme/ml/core";
import { SIGNALS } from "@stillme/schema";
import type { Keyring } from "../crypto/keyring.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { holdSamplesBeforeChallenge, mayLearn } from "../learning/held-samples.js";
import { ALL_ORIGINS, LEARNED, unlearnSession } from "../learning/unlearn.js";
import type { ChallengeMethod } from "../tenants/policy.js";
import { applyFeedback } from "../weights/weights.service.js";
import { observe } from "./observe.js";
import { SessionRow } from "./session.entity.js";
import { claimSession, type SessionView } from "./session-view.js";
import { requireOpen } from "./standing.js";

export interface ChallengeReport {
  sessionId: string;
  passed: boolean;
  method?: ChallengeMethod | null;
}

export async function reportChallenge(
  tx: TenantTransaction,
  keyring: Keyring,
  { sessionId, passed, method }: ChallengeReport,
): Promise<SessionView> {
  const view = await claimSession(tx, sessionId);
  const { id, userId, deviceId } = view;
  const trusted = view.policy.trustedMethods.includes(method ?? "PASSWORD");
  if (passed) {
    requireOpen(view, tx.now.getTime());
    if (!trusted && isJudged(view.doubt)) {
      throw new ApiError(
        "METHOD_NOT_TRUSTED",
        "After fraud or a lock in review, only one of the policy's trusted methods unlocks.",
        { field: "method" },
      );
    }
    const teaches = trusted && mayLearn(view);
    if (teaches) await holdSamplesBeforeChallenge(tx, await keyring.cipherOf(tx), view);
    await tx.manager.update(SessionRow, { id }, { teaches, lastSeenAt: tx.now });
  } else {
    // This counts even after the session's end, or logging out would dodge it.
    await tx.manager.update(SessionRow, { id }, { teaches: false, enrollmentId: null });
    // Once its enrollment has ended, a visit is scored, and a thief who comes then taught nothing.
    await unlearnSession(tx, view, view.enrollment ? ALL_ORIGINS : LEARNED);
  }
  // Only the first answer to a doubt says whether it was right.
  const doubted = SIGNALS.filter((signal) => view.doubt.causes.includes(signal));
  const unanswered = view.doubt.open && doubted.length === view.doubt.causes.length;
  if (unanswered && (trusted || !passed)) await applyFeedback(tx, userId, doubted, passed);
  tx.emit({
    type: passed ? "CHALLENGE_PASSED" : "CHALLENGE_FAILED",
    sessionId: id,
    userId,
    deviceId,
  });
  return observe(tx, view, { kind: "challenge", passed });
}
