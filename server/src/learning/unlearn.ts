import type { TenantTransaction } from "../database/tenant-transaction.js";
import { EnrollmentRow, type SampleOrigin } from "../enrollment/enrollment.entity.js";
import { findLatestEnrollment } from "../enrollment/enrollment.service.js";
import { type Amounts, takeFromProgress } from "../enrollment/progress.js";
import { deleteVersionsTrainedOn } from "../models/models.service.js";
import type { SessionView } from "../sessions/session-view.js";
import { discardTraining, requestTraining } from "../training/request-training.js";

export const LEARNED: SampleOrigin[] = ["BEFORE_CHALLENGE", "AFTER_CHALLENGE"];
export const ALL_ORIGINS: SampleOrigin[] = ["ENROLLMENT", ...LEARNED];

/** Takes a session's samples out of its claimed profile, with every model that was made from them. */
export async function unlearnSession(
  tx: TenantTransaction,
  { id, profileId }: SessionView,
  origins: SampleOrigin[],
): Promise<void> {
  // Nor may a later passed challenge take them in again.
  await tx.query("UPDATE batches SET session_time = NULL WHERE session_id = $1", [id]);
  const dropped = await tx.query<{ id: string; held: boolean; collected: Amounts }>(
    `WITH dropped AS (
       DELETE FROM vouched_samples WHERE profile_id = $1 AND session_id = $2 AND origin = ANY($3)
       RETURNING id, held_until IS NOT NULL AS held, collected)
     SELECT * FROM dropped ORDER BY id`,
    [profileId, id, origins],
  );
  const enrollment = await findLatestEnrollment(tx, profileId);
  if (enrollment && dropped.length > 0) {
    const progress = takeFromProgress(
      enrollment.progress,
      dropped.map(({ collected }) => collected),
    );
    await tx.manager.update(EnrollmentRow, { id: enrollment.id }, { progress });
  }
  const oldestInUse = dropped.find(({ held }) => !held);
  if (!oldestInUse) return;
  await deleteVersionsTrainedOn(tx, profileId, oldestInUse.id);
  await discardTraining(tx, profileId);
  await requestTraining(tx, [profileId]);
}
