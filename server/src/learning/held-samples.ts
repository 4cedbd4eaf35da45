import { LEARN_BEFORE_MS } from "@stillme/ml/core";
import { IsNull, LessThanOrEqual, Not } from "typeorm";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import { addVouchedSamples } from "../enrollment/vouched-samples.js";
import type { SessionView } from "../sessions/session-view.js";
import { requestTraining } from "../training/request-training.js";

/** However many batches the time before a challenge holds, the newest this many are enough. */
const MOST_BATCHES = 500;

/** A profile learns from challenges only once its enrollment is over. */
export function mayLearn({ enrolled, models, markedAsFraudAt }: SessionView): boolean {
  return enrolled && models.length > 0 && !markedAsFraudAt;
}

export async function holdSamplesBeforeChallenge(
  tx: TenantTransaction,
  cipher: Cipher,
  view: SessionView,
): Promise<void> {
  const { id: sessionId, profileId, doubt, skewMs } = view;
  // After a lock or a copy, the owner may well have just got the phone back from someone else.
  if (doubt.open === "LOCK" || doubt.causes.includes("copied_samples")) return;
  const batches = await tx.query<{ stream: string; run: number; sequence: number; sealed: Buffer }>(
    `SELECT stream, run, sequence, sealed_samples AS sealed FROM batches b
     WHERE session_id = $1 AND session_time >= $3 AND sealed_samples IS NOT NULL AND NOT EXISTS (
       SELECT FROM vouched_samples v WHERE v.profile_id = $2
         AND (v.session_id, v.stream, v.sequence) = (b.session_id, b.stream, b.sequence))
     ORDER BY session_time DESC LIMIT $4`,
    [sessionId, profileId, tx.now.getTime() + skewMs - LEARN_BEFORE_MS, MOST_BATCHES],
  );
  const samples = batches.reverse().map(({ sealed, ...batch }) => {
    const packed = cipher.open(sealed, placeOf.batch(sessionId, batch.stream, batch.sequence));
    return { ...batch, profileId, sessionId, origin: "BEFORE_CHALLENGE" as const, packed };
  });
  await addVouchedSamples(tx, cipher, samples);
}

/** New doubt means that the phone may have changed hands since the challenge was passed. */
export async function dropSamplesHeldAfterChallenge(
  tx: TenantTransaction,
  profileId: string,
): Promise<void> {
  await tx.manager.delete(VouchedSampleRow, {
    profileId,
    origin: "AFTER_CHALLENGE",
    heldUntil: Not(IsNull()),
  });
}

/** Hands a claimed profile's samples that have waited long enough to training. */
export async function releaseHeldSamples(tx: TenantTransaction, profileId: string): Promise<void> {
  const due = { profileId, heldUntil: LessThanOrEqual(tx.now) };
  const { affected } = await tx.manager.update(VouchedSampleRow, due, { heldUntil: null });
  if (affected) await requestTraining(tx, [profileId]);
}
