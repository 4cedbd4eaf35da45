import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { loadSession } from "../sessions/session-view.js";
import { requireOpen, standingOf } from "../sessions/standing.js";
import { AssessmentRow } from "./assessment.entity.js";
import type { AssessInput } from "./assessments.types.js";

export async function assess(
  tx: TenantTransaction,
  { sessionId, action, reference }: AssessInput,
): Promise<AssessmentRow> {
  const view = await loadSession(tx, sessionId);
  requireOpen(view, tx.now.getTime());
  const { decidedState: state, verifiedUntil, risk, reasons } = standingOf(view, tx.now.getTime());
  const verified = verifiedUntil !== null;
  const recordedDecision = state === "ALLOW" || verified ? "PROCEED" : "STEP_UP";
  const assessment: AssessmentRow = {
    tenantId: tx.tenantId,
    id: newId(),
    sessionId: view.id,
    action,
    reference: reference ?? null,
    decision: view.policy.mode === "MONITOR" ? "PROCEED" : recordedDecision,
    recordedDecision,
    state,
    verified,
    risk,
    reasons,
    assessedAt: tx.now,
  };
  await tx.manager.insert(AssessmentRow, assessment);
  return assessment;
}
