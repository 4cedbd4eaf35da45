import { In } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ProfileRow } from "../profiles/profile.entity.js";

export async function requestTraining(tx: TenantTransaction, profileIds: string[]): Promise<void> {
  if (profileIds.length === 0) return;
  await tx.manager.increment(ProfileRow, { id: In(profileIds) }, "trainingRequested", 1);
  for (const subjectId of profileIds) tx.enqueue({ queue: "train-profile", subjectId });
}

/** Refits a profile that has not yet been fitted to one of the tenant's current shared spaces. */
export async function requestRefitIfStale(tx: TenantTransaction, profileId: string): Promise<void> {
  const stale = await tx.query(
    `SELECT FROM model_versions own
     JOIN shared_spaces space USING (family, signal, context, status)
     WHERE own.profile_id = $1 AND status = 'ACTIVE' AND NOT EXISTS (
       SELECT FROM model_versions WHERE profile_id = $1 AND shared_space_id = space.id)`,
    [profileId],
  );
  if (stale.length > 0) await requestTraining(tx, [profileId]);
}

export async function isTenantTraining(tx: TenantTransaction): Promise<boolean> {
  const rows = await tx.query(
    `SELECT WHERE EXISTS (SELECT FROM profiles WHERE training_requested > training_done)
       OR EXISTS (SELECT FROM shared_spaces WHERE status = 'TRAINING')
       OR EXISTS (SELECT FROM minor_detectors WHERE status = 'TRAINING')`,
  );
  return rows.length > 0;
}
