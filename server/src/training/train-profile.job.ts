import { standard } from "@stillme/ml/core";
import { In, IsNull, Not } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { requestDetectorIfDue } from "../minors/age-examples.js";
import { addModelVersions } from "../models/models.service.js";
import { requestNetworks } from "../networks/training-jobs.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { claimProfile } from "../profiles/profiles.service.js";
import { UserRow } from "../users/user.entity.js";
import { recordSeparation } from "../weights/weights.service.js";
import { requestSpacesIfDue } from "./cohort.js";
import { loadProfileTask, mayTrain } from "./load-profile-task.js";

/** Fits a profile's solo models, and its models in the tenant's current shared spaces. */
export async function trainProfile(context: JobContext, job: JobData): Promise<void> {
  const { database, keyring, trainer } = context;
  const { tenantId, subjectId: profileId } = job;
  const due = await database.inTenant(tenantId, (tx) => loadIfDue(tx, context, profileId));
  if (!due) return;

  const { versions, droppedIds } = await trainer.run("fitProfile", due.task);

  await database.inTenant(tenantId, async (tx) => {
    const profile = await claimProfile(tx, profileId);
    // A reset or a later job came first.
    if (profile.trainingDone >= due.request) return;
    await tx.manager.update(ProfileRow, { id: profileId }, { trainingDone: due.request });
    await tx.manager.delete(VouchedSampleRow, { profileId, id: In(droppedIds) });
    const activated = await addModelVersions(tx, await keyring.cipherOf(tx), profile, versions);
    await recordSeparation(
      tx,
      profile.userId,
      activated.map(({ featureSeparation }) => featureSeparation ?? {}),
    );
    const ofKnownAge = { id: profile.userId, ageGroup: Not(IsNull()) };
    if (
      versions.some(({ signal }) => signal === "touch") &&
      (await tx.manager.existsBy(UserRow, ofKnownAge))
    )
      await requestDetectorIfDue(tx);
    for (const version of versions) {
      if (!version.sharedSpaceId) await requestSpacesIfDue(tx, version);
    }
    await requestNetworks(tx, profileId);
  });
}

async function loadIfDue(tx: TenantTransaction, context: JobContext, profileId: string) {
  // The lock waits out a request that found this job still queued and so queued none.
  const profile = await tx.manager.findOne(ProfileRow, {
    where: { id: profileId },
    lock: { mode: "for_no_key_update" },
  });
  if (!profile || profile.trainingDone >= profile.trainingRequested) return null;
  if (!(await mayTrain(tx, profile))) {
    await tx.manager.update(
      ProfileRow,
      { id: profileId },
      { trainingDone: profile.trainingRequested },
    );
    return null;
  }
  const task = await loadProfileTask(tx, context, profile, standard.name);
  return { request: profile.trainingRequested, task };
}
