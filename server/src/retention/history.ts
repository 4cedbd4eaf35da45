import { OPERATOR } from "../audit/audit-log.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { eraseUser } from "../privacy/erase-user.js";
import type { Services } from "../services.js";
import { readPolicy } from "../tenants/policy.js";
import { TRIAL_DAYS } from "../trials/trials.js";

const DAY_MS = 24 * 3_600_000;
const DELIVERY_DAYS = 30;
const ROWS_AT_ONCE = 2_000;
const USERS_PER_SWEEP = 500;
const RETENTION = { ...OPERATOR, actorName: "retention" };

/** A table, the column that dates its rows, and an indexed one that orders them by age. */
type Dated = [table: string, time: string, order: string];

const HISTORY: Dated[] = [
  ["events", "occurred_at", "cursor"],
  ["weight_changes", "changed_at", "changed_at"],
  ["session_counts", "minute", "minute"],
  ["audit_entries", "occurred_at", "id"],
];

/** Deletes what has outlived the operator's settings. */
export async function deleteOldHistory(services: Services, tenantId: string): Promise<void> {
  const { historyDays } = services.config.retention;
  const { scoreRetentionDays } = await services.database.inTenant(tenantId, readPolicy);
  const deleteOld = async ([table, time, order]: Dated, days: number) => {
    // In parts, so that a shortened setting makes no transaction of millions of rows.
    const deletePart = (tx: TenantTransaction) =>
      tx.query(
        `DELETE FROM ${table} WHERE ${time} < $1 AND ctid = ANY(ARRAY(
           SELECT ctid FROM ${table} WHERE ${order} IS NOT NULL ORDER BY ${order} LIMIT $2))
         RETURNING 1`,
        [daysAgo(tx, days), ROWS_AT_ONCE],
      );
    while ((await services.database.inTenant(tenantId, deletePart)).length > 0);
  };
  await deleteOld(["webhook_deliveries", "created_at", "id"], DELIVERY_DAYS);
  // A session takes its scores along, which the policy may keep for longer.
  await deleteOld(["sessions", "ended_at", "ended_at"], Math.max(historyDays, scoreRetentionDays));
  for (const dated of HISTORY) await deleteOld(dated, historyDays);
}

/** Erases old trials, and absent users only if the operator has set a time: it cannot be undone. */
export async function eraseInactiveUsers({ database, config }: Services, tenantId: string) {
  const { inactiveUserDays } = config.retention;
  for (let erased = 0; erased < USERS_PER_SWEEP; erased++) {
    const found = await database.inTenant(tenantId, async (tx) => {
      const [user] = await tx.query<{ id: string }>(
        `SELECT id FROM users WHERE (last_seen_at < $1 OR is_trial AND created_at < $2) AND NOT EXISTS (
           SELECT FROM profiles p JOIN sessions s ON s.profile_id = p.id
           WHERE p.user_id = users.id AND s.ended_at IS NULL)
         ORDER BY last_seen_at LIMIT 1 FOR UPDATE SKIP LOCKED`,
        [
          inactiveUserDays === undefined ? null : daysAgo(tx, inactiveUserDays),
          daysAgo(tx, TRIAL_DAYS),
        ],
      );
      if (user) await eraseUser(tx, user.id, RETENTION);
      return user;
    });
    if (!found) return;
  }
}

function daysAgo({ now }: TenantTransaction, days: number): Date {
  return new Date(now.getTime() - days * DAY_MS);
}
