import { v7 as newId } from "uuid";
import { FINGERPRINT_LIFETIME_MS } from "../copies/copies.js";
import { FingerprintRow } from "../copies/fingerprint.entity.js";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { insertRows, updateRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { EnrollmentRow } from "../enrollment/enrollment.entity.js";
import { addVouchedSamples } from "../enrollment/vouched-samples.js";
import { RiskScoreRow } from "../scores/risk-score.entity.js";
import { answerOf } from "../sessions/standing.js";
import { requestTraining } from "../training/request-training.js";
import { BatchRow, StreamRow } from "./batch.entity.js";
import type { Decision } from "./decide-batch.js";

// The rows that a group of decisions adds, with one statement for each table.

export async function writeBatches(tx: TenantTransaction, cipher: Cipher, decisions: Decision[]) {
  const batches = decisions.map(
    ({
      batch: { sessionId, stream, sequence, packed },
      placement,
      fresh,
      standing,
      unscored = null,
    }) => ({
      sessionId,
      stream,
      sequence,
      run: placement?.position.run ?? 0,
      sessionTime: placement && fresh ? placement.sessionTime : null,
      digest: cipher.digest(packed),
      answer: answerOf(standing),
      unscored,
      sealedSamples: cipher.seal(packed, placeOf.batch(sessionId, stream, sequence)),
      receivedAt: tx.now,
    }),
  );
  await insertRows(tx, BatchRow, batches);

  const streams = decisions.flatMap(({ batch: { sessionId, stream: name }, placement, tail }) => {
    if (!placement?.inOrder || !tail) return [];
    const sealedTail = cipher.seal(tail, placeOf.tail(sessionId, name));
    return [{ sessionId, name, position: placement.position, sealedTail }];
  });
  await insertRows(tx, StreamRow, streams, { replace: true });
}

export async function writeVouched(tx: TenantTransaction, cipher: Cipher, decisions: Decision[]) {
  const samples = decisions.flatMap(
    ({ batch, after: { profileId }, placement, origin, enrollment }) =>
      origin && placement
        ? [
            {
              ...batch,
              profileId,
              origin,
              run: placement.position.run,
              collected: enrollment?.added,
            },
          ]
        : [],
  );
  await addVouchedSamples(tx, cipher, samples);
  const enrollments = decisions.flatMap(({ enrollment }) => enrollment ?? []);
  await updateRows(
    tx,
    EnrollmentRow,
    enrollments.map(({ id, progress }) => ({ id, progress })),
  );
  const due = decisions.filter(({ enrollment }) => enrollment?.trainingDue);
  await requestTraining(
    tx,
    due.map(({ after }) => after.profileId),
  );
}

export async function writeScores(tx: TenantTransaction, decisions: Decision[]) {
  const scores = decisions.flatMap(
    ({ batch: { sessionId }, score, standing: { decidedState: state, reasons } }) =>
      score ? [{ sessionId, id: newId(), ...score, state, reasons, scoredAt: tx.now }] : [],
  );
  await insertRows(tx, RiskScoreRow, scores);
}

export async function writeFingerprints(tx: TenantTransaction, decisions: Decision[]) {
  const expiry = new Date(tx.now.getTime() + FINGERPRINT_LIFETIME_MS);
  const rows = decisions.flatMap(
    ({ batch: { sessionId, stream }, after: { profileId }, sightings, placement, enrollment }) =>
      sightings
        .filter(({ earlier }) => !earlier)
        .map(({ hash, time }) => {
          const sessionTime = time + (placement?.position.offset ?? 0);
          return {
            profileId,
            hash,
            sessionId,
            stream,
            sessionTime,
            expiresAt: enrollment ? null : expiry,
          };
        }),
  );
  await insertRows(tx, FingerprintRow, rows);
}
