import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { insertRows, updateRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { EnrollmentRow, VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import { RiskScoreRow } from "../scores/risk-score.entity.js";
import { SessionRow } from "../sessions/session.entity.js";
import { emitStateChanges, spreadDoubt } from "../sessions/state-changes.js";
import { requestTraining } from "../training/request-training.js";
import { type BatchAnswer, BatchRow, StreamRow } from "./batch.entity.js";
import type { Decision } from "./decide-batch.js";

export function answerOf({ standing: { state, verifiedUntil } }: Decision): BatchAnswer {
  return { state, verifiedUntil };
}

/** Writes the decisions whose profiles have not changed since they were read, and returns those. */
export async function commitGroup(
  tx: TenantTransaction,
  cipher: Cipher,
  candidates: Decision[],
): Promise<Set<Decision>> {
  const decisions = await advanceProfiles(tx, candidates);
  await updateRows(
    tx,
    SessionRow,
    decisions.map(({ after: { id, skewMs, coveredMs, trust, lastSeenAt } }) => {
      return { id, skewMs, coveredMs, trust, lastSeenAt };
    }),
  );
  await writeBatches(tx, cipher, decisions);
  await writeVouched(tx, cipher, decisions);
  await writeScores(tx, decisions);
  for (const { before, after, changes } of decisions) {
    emitStateChanges(tx, after, changes);
    await spreadDoubt(tx, before, after);
  }
  return new Set(decisions);
}

async function advanceProfiles(tx: TenantTransaction, decisions: Decision[]): Promise<Decision[]> {
  const given = decisions.map(({ after: { profileId, revision, doubt } }) => {
    return { id: profileId, revision, doubt };
  });
  // Rows are locked in the order of their ids, so that two processes' groups cannot deadlock.
  const advanced = await tx.query<{ id: string }>(
    `WITH locked AS (SELECT id FROM profiles WHERE id = ANY($2) ORDER BY id FOR NO KEY UPDATE)
     UPDATE profiles p SET revision = p.revision + 1, doubt = given.doubt
     FROM locked JOIN json_populate_recordset(NULL::profiles, $1) given USING (id)
     WHERE p.id = given.id AND p.revision = given.revision
     RETURNING p.id`,
    [JSON.stringify(given), given.map(({ id }) => id)],
  );
  const ids = new Set(advanced.map(({ id }) => id));
  return decisions.filter(({ after }) => ids.has(after.profileId));
}

async function writeBatches(tx: TenantTransaction, cipher: Cipher, decisions: Decision[]) {
  const batches = decisions.map((decision) => {
    const { sessionId, stream, sequence, packed } = decision.batch;
    return {
      sessionId,
      stream,
      sequence,
      digest: cipher.digest(packed),
      answer: answerOf(decision),
      sealedSamples: cipher.seal(packed, placeOf.batch(sessionId, stream, sequence)),
      receivedAt: tx.now,
    };
  });
  await insertRows(tx, BatchRow, batches);

  const streams = decisions.flatMap(({ batch: { sessionId, stream: name }, stream }) => {
    if (!stream) return [];
    const sealedTail = cipher.seal(stream.tail, placeOf.tail(sessionId, name));
    return [{ sessionId, name, position: stream.position, sealedTail }];
  });
  await insertRows(tx, StreamRow, streams, { replace: true });
}

async function writeVouched(tx: TenantTransaction, cipher: Cipher, decisions: Decision[]) {
  const vouched = decisions.flatMap(({ batch, after: { profileId }, vouched }) =>
    vouched ? [{ ...batch, ...vouched, profileId, id: newId() }] : [],
  );
  const samples = vouched.map(({ profileId, id, sessionId, stream, run, sequence, packed }) => {
    const sealedSamples = cipher.seal(packed, placeOf.vouched(profileId, id));
    return { profileId, id, sessionId, stream, run, sequence, sealedSamples };
  });
  await insertRows(tx, VouchedSampleRow, samples);
  const enrollments = vouched.map(({ enrollmentId: id, progress }) => ({ id, progress }));
  await updateRows(tx, EnrollmentRow, enrollments);
  const due = vouched.filter(({ trainingDue }) => trainingDue).map(({ profileId }) => profileId);
  await requestTraining(tx, due);
}

async function writeScores(tx: TenantTransaction, decisions: Decision[]) {
  const scores = decisions.flatMap(
    ({ batch: { sessionId }, score, standing: { state, reasons } }) =>
      score ? [{ sessionId, id: newId(), ...score, state, reasons, scoredAt: tx.now }] : [],
  );
  await insertRows(tx, RiskScoreRow, scores);
}
