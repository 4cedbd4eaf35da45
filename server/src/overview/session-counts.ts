import type { TenantTransaction } from "../database/tenant-transaction.js";

/** Counts a session by its minute, so that a month's sum never reads the sessions themselves. */
export async function countSession(tx: TenantTransaction, guarded: boolean): Promise<void> {
  await tx.query(
    `INSERT INTO session_counts AS counts VALUES ($1, date_trunc('minute', $2::timestamptz), 1, $3)
     ON CONFLICT (tenant_id, minute)
     DO UPDATE SET started = counts.started + 1, guarded = counts.guarded + $3`,
    [tx.tenantId, tx.now, Number(guarded)],
  );
}
