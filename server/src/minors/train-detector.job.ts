import type { AgeExample } from "@stillme/ml/core";
import { Not } from "typeorm";
import { placeOf } from "../crypto/places.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { nullIfTooLittleData } from "../jobs/thread-pool.js";
import { readEnrolledBatches } from "../training/vouched-batches.js";
import { chooseAgeExamples, requestDetectorIfDue } from "./age-examples.js";
import { MinorDetectorRow } from "./minor-detector.entity.js";

/** Trains the tenant's minor detector, which replaces the one before. */
export async function trainDetector(
  context: JobContext,
  { tenantId, subjectId: id }: JobData,
): Promise<void> {
  const { database, keyring, trainer } = context;
  const examples = await database.inTenant(tenantId, async (tx) =>
    (await tx.manager.existsBy(MinorDetectorRow, { id, status: "TRAINING" }))
      ? chooseAgeExamples(tx)
      : null,
  );
  if (!examples) return;

  const people: AgeExample[] = [];
  for (const { userId, profileId, minor, age } of examples) {
    const batches = await readEnrolledBatches(context, tenantId, profileId);
    people.push(await trainer.run("extractAgeExample", { id: userId, minor, age, batches }));
  }
  const trained = await nullIfTooLittleData(trainer.run("fitDetector", people));

  await database.inTenant(tenantId, async (tx) => {
    if (!(await tx.manager.delete(MinorDetectorRow, { id, status: "TRAINING" })).affected) return;
    await tx.manager.delete(MinorDetectorRow, { status: Not("TRAINING") });
    await tx.manager.insert(MinorDetectorRow, {
      tenantId,
      id,
      status: trained ? "ACTIVE" : "FAILED",
      examples,
      measures: trained?.measures,
      sealedParameters:
        trained && (await keyring.cipherOf(tx)).seal(trained.bytes, placeOf.parameters(id)),
      createdAt: tx.now,
    });
    await requestDetectorIfDue(tx);
  });
}
