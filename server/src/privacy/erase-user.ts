import { addAuditEntry, type Who } from "../audit/audit-log.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { rebuildWhatIsShared } from "../training/rebuild-shared.js";
import { deleteJobs } from "./delete-jobs.js";

/** Deletes a person and everything that was made from them, and leaves one audit entry. */
export async function eraseUser(tx: TenantTransaction, userId: string, by: Who): Promise<void> {
  // Each lock waits out a writer, whose rows the statements below then see.
  const [user] = await tx.query<{ isTrial: boolean }>(
    'SELECT is_trial AS "isTrial" FROM users WHERE id = $1 FOR UPDATE',
    [userId],
  );
  const deviceIds = await idsOf(
    tx,
    `SELECT id FROM devices WHERE id IN (SELECT device_id FROM profiles WHERE user_id = $1)
     ORDER BY id FOR UPDATE`,
    userId,
  );
  const profileIds = await idsOf(
    tx,
    "SELECT id FROM profiles WHERE user_id = $1 ORDER BY id FOR UPDATE",
    userId,
  );
  const trainingIds = await idsOf(
    tx,
    "SELECT id FROM training_jobs WHERE profile_id = ANY($1)",
    profileIds,
  );

  // The foreign keys take the profiles, and all that hangs on them.
  await tx.query("DELETE FROM users WHERE id = $1", [userId]);
  const unsharedDeviceIds = await idsOf(
    tx,
    `DELETE FROM devices WHERE id = ANY($1)
       AND NOT EXISTS (SELECT FROM profiles WHERE device_id = devices.id) RETURNING id`,
    deviceIds,
  );
  await tx.query(
    "DELETE FROM events WHERE user_id = $1 OR (user_id IS NULL AND device_id = ANY($2))",
    [userId, unsharedDeviceIds],
  );
  await tx.query(
    `UPDATE audit_entries SET user_id = NULL, device_id = NULL, session_id = NULL, details = NULL
     WHERE user_id = $1 OR device_id = ANY($2)`,
    [userId, unsharedDeviceIds],
  );
  const sharedIds =
    profileIds.length > 0 && !user?.isTrial
      ? await rebuildWhatIsShared(tx, userId, profileIds)
      : [];
  await deleteJobs(tx, [...profileIds, ...trainingIds, ...sharedIds]);
  await addAuditEntry(tx, { ...by, action: "eraseUser", userId, details: null });
}

async function idsOf(tx: TenantTransaction, sql: string, parameter: unknown): Promise<string[]> {
  return (await tx.query<{ id: string }>(sql, [parameter])).map(({ id }) => id);
}
