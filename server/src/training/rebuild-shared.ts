import type { Slot } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { refillUserErrors } from "../directory/user-errors.js";
import { requestDetectorIfDue } from "../minors/age-examples.js";
import { claimOpenProfiles } from "../profiles/profiles.service.js";
import { requestSpacesIfDue } from "./cohort.js";

/** Deletes the spaces and detectors that were made from a user, asks for new ones, and gives the ids. */
export async function rebuildWhatIsShared(
  tx: TenantTransaction,
  userId: string,
  profileIds: string[],
): Promise<string[]> {
  const first = await deleteShared(tx, userId, profileIds);
  // A build that starts before this commits would still read the person. Every new space or
  // detector refers to the tenant's row, so this lock holds them off. It comes after the long
  // deletion and the profiles, which is the order in which other writers lock.
  await tx.asLogin(() => tx.query("SELECT FROM tenants WHERE id = $1 FOR UPDATE", [tx.tenantId]));
  const since = await deleteShared(tx, userId, profileIds);
  const ids = [...first.ids, ...since.ids];
  for (const space of [...first.spaces, ...since.spaces]) await requestSpacesIfDue(tx, space);
  if (ids.length > 0) await requestDetectorIfDue(tx);
  return ids;
}

async function deleteShared(tx: TenantTransaction, userId: string, profileIds: string[]) {
  const spaces = await deleteSpaces(tx, profileIds);
  const detectors = await tx.query<{ id: string }>(
    "DELETE FROM minor_detectors WHERE status = 'TRAINING' OR examples @> $1 RETURNING id",
    [JSON.stringify([{ userId }])],
  );
  const ids = [...spaces, ...detectors].map(({ id }) => id);
  if (spaces.length > 0) await refillUserErrors(tx);
  // Open sessions turn to their solo models with the next batch.
  if (ids.length > 0) await claimOpenProfiles(tx);
  return { spaces, ids };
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
