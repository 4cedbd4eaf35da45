import type { Person } from "@stillme/ml/core";
import { placeOf } from "../crypto/places.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { nullIfTooLittleData } from "../jobs/thread-pool.js";
import { SharedSpaceRow } from "../models/model.entity.js";
import { chooseCohort, requestSpaceIfDue } from "./cohort.js";
import { readEnrolledBatches } from "./vouched-batches.js";

/** Builds a shared space and makes it current. Each user refits to it at their next session. */
export async function buildSpace(context: JobContext, job: JobData): Promise<void> {
  const { database, keyring, trainer } = context;
  const { tenantId, subjectId: id } = job;
  const due = await database.inTenant(tenantId, async (tx) => {
    const space = await tx.manager.findOneBy(SharedSpaceRow, { id, status: "TRAINING" });
    return space && { space, cohort: await chooseCohort(tx, space) };
  });
  if (!due) return;
  const { family, signal, context: slotContext } = due.space;
  const slot = { signal, context: slotContext };

  // One at a time, so that only a thinned part of each member's samples is held.
  const people: Person[] = [];
  for (const { profileId, userId } of due.cohort.members) {
    const batches = await readEnrolledBatches(context, tenantId, profileId);
    people.push(await trainer.run("extractMember", { family, userId, batches, slot }));
  }
  const bytes = await nullIfTooLittleData(trainer.run("fitSpace", { family, people }));

  await database.inTenant(tenantId, async (tx) => {
    const stillDue = await tx.manager.findOne(SharedSpaceRow, {
      where: { id, status: "TRAINING" },
      lock: { mode: "for_no_key_update" },
    });
    if (!stillDue) return;
    if (bytes) {
      await tx.manager.update(
        SharedSpaceRow,
        { family, ...slot, status: "ACTIVE" },
        { status: "RETIRED" },
      );
    }
    await tx.manager.update(
      SharedSpaceRow,
      { id },
      {
        status: bytes ? "ACTIVE" : "FAILED",
        cohort: due.cohort.members.map(({ profileId }) => profileId),
        amount: due.cohort.amount,
        sealedParameters: bytes && (await keyring.cipherOf(tx)).seal(bytes, placeOf.parameters(id)),
      },
    );
    await requestSpaceIfDue(tx, family, slot);
  });
}
