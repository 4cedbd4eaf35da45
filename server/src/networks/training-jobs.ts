import { In } from "typeorm";
import { v7 as newId } from "uuid";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { networkFamiliesOf, readPolicy } from "../tenants/policy.js";
import { TrainingJobRow } from "./networks.entity.js";

export const UNFINISHED = In(["QUEUED", "RUNNING"]);

/** Queues a profile's training in each of the policy's network families that has a shared space. */
export async function requestNetworks(tx: TenantTransaction, profileId: string): Promise<void> {
  for (const family of networkFamiliesOf(await readPolicy(tx))) {
    const [job] = await tx.query<{ id: string }>(
      `INSERT INTO training_jobs (tenant_id, id, profile_id, family, status, attempts, progress, created_at)
       SELECT $1, $2, $3, $4, 'QUEUED', 0, 0, $5 WHERE EXISTS (
         SELECT FROM shared_spaces space JOIN model_versions own USING (signal, context, status)
         WHERE space.family = $4 AND status = 'ACTIVE' AND own.profile_id = $3)
       ON CONFLICT DO NOTHING RETURNING id`,
      [tx.tenantId, newId(), profileId, family, tx.now],
    );
    if (!job) continue;
    // Each tenant's first job goes before any tenant's second, so a large one cannot starve the rest.
    const ahead = await tx.manager.countBy(TrainingJobRow, { status: UNFINISHED });
    tx.enqueue({ queue: "train-networks", subjectId: job.id, priority: -ahead });
  }
}

export async function cancelTrainingJob(
  tx: TenantTransaction,
  id: string,
): Promise<TrainingJobRow> {
  if (!(await findById(tx, TrainingJobRow, id))) {
    throw new ApiError("TRAINING_JOB_NOT_FOUND", "There is no training job with this id.");
  }
  await tx.manager.update(TrainingJobRow, { id, status: UNFINISHED }, { status: "CANCELED" });
  return tx.manager.findOneByOrFail(TrainingJobRow, { id });
}
