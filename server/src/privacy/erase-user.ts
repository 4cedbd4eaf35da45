import type { Slot } from "@stillme/ml/core";
import type { AuditEntryRow } from "../audit/audit.entity.js";
import { addAuditEntry } from "../audit/audit-log.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { requestDetectorIfDue } from "../minors/age-examples.js";
import { requestSpacesIfDue } from "../training/cohort.js";
import { deleteJobs } from "./delete-jobs.js";

export type Requester = Pick<AuditEntryRow, "actorKind" | "actorId" | "actorName">;

/** Deletes a person and everything that was made from them, and leaves one audit entry. */
export async function eraseUser(
  tx: TenantTransaction,
  userId: string,
  by: Requester,
): Promise<void> {
  // Each lock waits out a writer, whose rows the statements below then see.
  await tx.query("SELECT FROM users WHERE id = $1 FOR UPDATE", [userId]);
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
    "UPDATE audit_entries SET user_id = NULL, session_id = NULL, details = NULL WHERE user_id = $1",
    [userId],
  );
  const sharedIds = profileIds.length > 0 ? await rebuildWhatIsShared(tx, userId, profileIds) : [];
  await deleteJobs(tx, [...profileIds, ...trainingIds, ...sharedIds]);
  await addAuditEntry(tx, { ...by, action: "eraseUser", userId, details: null });
}

/** Gives the ids of the spaces and detectors that it deleted. */
async function rebuildWhatIsShared(
  tx: TenantTransaction,
  userId: string,
  profileIds: string[],
): Promise<string[]> {
  const spaces = await deleteSpaces(tx, profileIds);
  // A build that starts before this commits would still read the person. Every new space or
  // detector refers to the tenant's row, so this lock holds them off. The long deletion is done.
  await tx.asLogin(() => tx.query("SELECT FROM tenants WHERE id = $1 FOR UPDATE", [tx.tenantId]));
  spaces.push(...(await deleteSpaces(tx, profileIds)));
  const detectors = await idsOf(
    tx,
    "DELETE FROM minor_detectors WHERE status = 'TRAINING' OR examples @> $1 RETURNING id",
    JSON.stringify([{ userId }]),
  );
  if (spaces.length + detectors.length === 0) return [];

  for (const space of spaces) await requestSpacesIfDue(tx, space);
  await requestDetectorIfDue(tx);
  // Open sessions turn to their solo models with the next batch.
  await tx.query(
    `UPDATE profiles SET revision = revision + 1 WHERE id IN (
       SELECT id FROM profiles WHERE id IN (SELECT profile_id FROM sessions WHERE ended_at IS NULL)
       ORDER BY id FOR NO KEY UPDATE)`,
  );
  return [...spaces.map(({ id }) => id), ...detectors];
}

/**
 * Deletes the spaces that hold the profiles, with every model that was fitted in them. One in
 * training may have read them already. With a current space go those before it, since a new one is
 * due only when its cohort has doubled since the latest that is left.
 */
function deleteSpaces(tx: TenantTransaction, profileIds: string[]) {
  return tx.query<Slot & { id: string }>(
    `DELETE FROM shared_spaces
     WHERE status = 'TRAINING' OR cohort && $1 OR (family, signal, context) IN (
       SELECT family, signal, context FROM shared_spaces WHERE status = 'ACTIVE' AND cohort && $1)
     RETURNING id, signal, context`,
    [profileIds],
  );
}

async function idsOf(tx: TenantTransaction, sql: string, parameter: unknown): Promise<string[]> {
  return (await tx.query<{ id: string }>(sql, [parameter])).map(({ id }) => id);
}
