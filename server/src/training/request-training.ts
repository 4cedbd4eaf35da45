import { standard } from "@stillme/ml/core";
import { In } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { TrainingJobRow } from "../networks/networks.entity.js";
import { UNFINISHED } from "../networks/training-jobs.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { networkFamiliesOf, readPolicy } from "../tenants/policy.js";

export async function requestTraining(tx: TenantTransaction, profileIds: string[]): Promise<void> {
  if (profileIds.length === 0) return;
  await tx.manager.increment(ProfileRow, { id: In(profileIds) }, "trainingRequested", 1);
  for (const subjectId of profileIds) tx.enqueue({ queue: "train-profile", subjectId });
}

/** Makes the jobs that are running on a claimed profile drop their results. */
export async function discardTraining(tx: TenantTransaction, profileId: string): Promise<void> {
  await tx.query("UPDATE profiles SET training_done = training_requested WHERE id = $1", [
    profileId,
  ]);
  await tx.manager.update(
    TrainingJobRow,
    { profileId, status: UNFINISHED },
    { status: "CANCELED" },
  );
}

/** Refits a profile that has not yet been fitted to one of the tenant's current shared spaces. */
export async function requestRefitIfStale(tx: TenantTransaction, profileId: string): Promise<void> {
  const stale = await tx.query(
    `SELECT FROM model_versions own
     JOIN shared_spaces space USING (signal, context, status)
     WHERE own.profile_id = $1 AND status = 'ACTIVE' AND space.family = ANY($2) AND NOT EXISTS (
       SELECT FROM training_jobs
       WHERE profile_id = $1 AND family = space.family AND status IN ('QUEUED', 'RUNNING')
       UNION ALL
       SELECT FROM model_versions WHERE profile_id = $1 AND shared_space_id = space.id)`,
    [profileId, [standard.name, ...networkFamiliesOf(await readPolicy(tx))]],
  );
  if (stale.length > 0) await requestTraining(tx, [profileId]);
}

export async function isTenantTraining(tx: TenantTransaction): Promise<boolean> {
  const rows = await tx.query(
    `SELECT WHERE EXISTS (SELECT FROM profiles WHERE training_requested > training_done)
       OR EXISTS (SELECT FROM shared_spaces WHERE status = 'TRAINING')
       OR EXISTS (SELECT FROM minor_detectors WHERE status = 'TRAINING')
       OR EXISTS (SELECT FROM training_jobs WHERE status IN ('QUEUED', 'RUNNING'))`,
  );
  return rows.length > 0;
}
