import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { NewEvent } from "../events/event.entity.js";
import { isDoubt } from "../sessions/reasons.js";

/**
 * Keeps the queue in step with a transaction's events. A doubt counts where it arose, or the owner
 * who clears a thief's lock would count as falsely challenged. Only a verdict changes a verdict.
 */
export async function trackReviews(tx: TenantTransaction, events: NewEvent[]): Promise<void> {
  for (const { type, sessionId, state = null, reasons, origin } of events) {
    if (isDoubt(state) && origin) {
      await tx.query(
        `INSERT INTO reviews AS known (tenant_id, id, status, state, reasons, opened_at, by_samples)
         VALUES ($1, $2, 'OPEN', $3, $4, $5, $6) ON CONFLICT (tenant_id, id) DO UPDATE SET
           status = CASE WHEN known.status = 'PASSED' THEN 'OPEN' ELSE known.status END,
           state = CASE WHEN known.state = 'LOCK' THEN known.state ELSE $3 END,
           reasons = CASE WHEN known.state = 'LOCK' THEN known.reasons ELSE $4 END`,
        [
          tx.tenantId,
          sessionId,
          state,
          JSON.stringify(reasons ?? []),
          tx.now,
          origin === "samples",
        ],
      );
    } else if (type === "CHALLENGE_PASSED") {
      await tx.query("UPDATE reviews SET status = 'PASSED' WHERE id = $1 AND status = 'OPEN'", [
        sessionId,
      ]);
    }
  }
}
