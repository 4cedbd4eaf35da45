import { In } from "typeorm";
import type { Cipher } from "../crypto/cipher.js";
import { updateRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { WorkerEvidenceRow } from "../networks/networks.entity.js";
import { SessionRow } from "../sessions/session.entity.js";
import { emitStateChanges, spreadDoubt } from "../sessions/state-changes.js";
import type { Decision } from "./decide-batch.js";
import { writeBatches, writeFingerprints, writeScores, writeVouched } from "./write-rows.js";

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
    decisions.map(
      ({ after: { id, skewMs, coveredMs, trust, lastSeenAt, ageFlag, ageEvidence, shadows } }) => {
        return { id, skewMs, coveredMs, trust, lastSeenAt, ageFlag, ageEvidence, shadows };
      },
    ),
  );
  await writeBatches(tx, cipher, decisions);
  await writeVouched(tx, cipher, decisions);
  await writeScores(tx, decisions);
  await writeFingerprints(tx, decisions);
  await exchangeWithWorkers(tx, decisions);
  for (const { before, after, changes } of decisions) {
    emitStateChanges(tx, after, changes);
    await spreadDoubt(tx, before, after);
    const { id: sessionId, userId, deviceId, ageFlag } = after;
    if (ageFlag !== before.ageFlag)
      tx.emit({ type: "AGE_FLAG_CHANGED", sessionId, userId, deviceId, ageFlag });
  }
  return new Set(decisions);
}

async function advanceProfiles(tx: TenantTransaction, decisions: Decision[]): Promise<Decision[]> {
  const given = decisions.map(({ after: { profileId, revision, doubt, waitingEvidence } }) => {
    return { id: profileId, revision, doubt, waiting_evidence: waitingEvidence };
  });
  // Rows are locked in the order of their ids, so that two processes' groups cannot deadlock.
  const advanced = await tx.query<{ id: string }>(
    `WITH locked AS (SELECT id FROM profiles WHERE id = ANY($2) ORDER BY id FOR NO KEY UPDATE)
     UPDATE profiles p SET revision = p.revision + 1, doubt = given.doubt,
       waiting_evidence = given.waiting_evidence
     FROM locked JOIN json_populate_recordset(NULL::profiles, $1) given USING (id)
     WHERE p.id = given.id AND p.revision = given.revision
     RETURNING p.id`,
    [JSON.stringify(given), given.map(({ id }) => id)],
  );
  const ids = new Set(advanced.map(({ id }) => id));
  return decisions.filter(({ after }) => ids.has(after.profileId));
}

async function exchangeWithWorkers(tx: TenantTransaction, decisions: Decision[]): Promise<void> {
  if (decisions.some(({ unscored }) => unscored))
    tx.enqueue({ queue: "score-batches", subjectId: tx.tenantId });
  const used = decisions.flatMap(({ usedDeliveries = [] }) => usedDeliveries);
  if (used.length === 0) return;
  const profileId = In(decisions.map(({ after }) => after.profileId));
  await tx.manager.delete(WorkerEvidenceRow, { profileId, id: In(used) });
}
