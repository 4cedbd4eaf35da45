import { standard } from "@stillme/ml/core";
import { In, Not } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { ModelVersionRow, SharedSpaceRow } from "../models/model.entity.js";
import { addModelVersions } from "../models/models.service.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { claimProfile } from "../profiles/profiles.service.js";
import { requestSpaceIfDue } from "./cohort.js";
import type { ProfileTask } from "./training.thread.js";
import { loadVouchedBatches } from "./vouched-batches.js";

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
    await addModelVersions(tx, await keyring.cipherOf(tx), profile, versions);
    for (const version of versions) {
      if (!version.sharedSpaceId) await requestSpaceIfDue(tx, version);
    }
  });
}

async function loadIfDue(
  tx: TenantTransaction,
  { keyring, modelCache }: JobContext,
  profileId: string,
): Promise<{ request: number; task: ProfileTask } | null> {
  // The lock waits out a request that found this job still queued and so queued none.
  const profile = await tx.manager.findOne(ProfileRow, {
    where: { id: profileId },
    lock: { mode: "pessimistic_read" },
  });
  if (!profile || profile.trainingDone >= profile.trainingRequested) return null;

  const cipher = await keyring.cipherOf(tx);
  const rows = await tx.manager.findBy(SharedSpaceRow, { family: standard.name, status: "ACTIVE" });
  const opened = await modelCache.open(
    tx,
    cipher,
    rows.map(({ id }) => id),
  );
  const known = await tx.manager.findBy(ModelVersionRow, { profileId, status: Not("FAILED") });
  const task = {
    userId: profile.userId,
    batches: await loadVouchedBatches(tx, cipher, profileId),
    spaces: rows.flatMap(({ id, signal, context }) => {
      const bytes = opened.get(id);
      return bytes ? [{ id, signal, context, bytes }] : [];
    }),
    knownDigests: known.map(({ inputsDigest }) => inputsDigest),
  };
  return { request: profile.trainingRequested, task };
}
