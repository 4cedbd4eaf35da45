import { groupBy, slotKey } from "@stillme/ml/core";
import { In } from "typeorm";
import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { insertRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { loadSessions, type SessionView } from "../sessions/session-view.js";
import { networkFamiliesOf } from "../tenants/policy.js";
import { NetworkTailRow, WorkerEvidenceRow } from "./networks.entity.js";
import type { ScoredStream, StreamTask } from "./networks.thread.js";
import type { BatchTiming } from "./waiting-evidence.js";

const BATCHES_AT_ONCE = 512;

interface WaitingBatch {
  sessionId: string;
  stream: string;
  sequence: number;
  timing: BatchTiming;
  sealed: Buffer | null;
}

/** One family's work on one stream. */
interface Work {
  family: string;
  view: SessionView;
  stream: string;
  task: StreamTask;
  result?: ScoredStream;
}

/** Scores a tenant's stored batches with its networks, and appends the evidence. It changes no session. */
export async function scoreBatches(context: JobContext, { tenantId }: JobData): Promise<void> {
  const { database, keyring, networks } = context;
  const { batches, work } = await database.inTenant(tenantId, (tx) => loadWaiting(tx, context));
  if (batches.length === 0) return;

  for (const [family, own] of groupBy(work, (each) => each.family)) {
    const { scoring } = await networks.start();
    const results = await scoring.run("scoreStreams", {
      family,
      streams: own.map(({ task }) => task),
    });
    for (const [index, each] of own.entries()) each.result = results[index];
  }

  await database.inTenant(tenantId, async (tx) => {
    const taken = await markScored(tx, batches);
    await writeResults(
      tx,
      await keyring.cipherOf(tx),
      work.filter(({ view }) => taken.has(view.id)),
    );
    if (batches.length === BATCHES_AT_ONCE)
      tx.enqueue({ queue: "score-batches", subjectId: tenantId });
  });
}

async function loadWaiting(tx: TenantTransaction, { keyring, modelCache }: JobContext) {
  const batches = await tx.query<WaitingBatch>(
    `SELECT session_id AS "sessionId", stream, sequence, unscored AS timing, sealed_samples AS sealed
     FROM batches WHERE unscored IS NOT NULL ORDER BY received_at, sequence LIMIT $1`,
    [BATCHES_AT_ONCE],
  );
  const bySession = groupBy(batches, ({ sessionId }) => sessionId);
  const sessionIds = [...bySession.keys()];
  const views = await loadSessions(tx, sessionIds);
  const tails = await tx.manager.findBy(NetworkTailRow, { sessionId: In(sessionIds) });
  const cipher = await keyring.cipherOf(tx);
  const opened = await modelCache.open(
    tx,
    cipher,
    views.flatMap(({ networks }) => networks.map(({ id }) => id)),
  );

  const work = views.flatMap((view) => {
    const byStream = groupBy(bySession.get(view.id) ?? [], ({ stream }) => stream);
    return [...byStream].flatMap(([stream, own]) => {
      const packed = own
        .sort((a, b) => a.sequence - b.sequence)
        .flatMap(({ sealed, sequence, timing }) =>
          sealed
            ? [
                {
                  ...timing,
                  packed: new Uint8Array(
                    cipher.open(sealed, placeOf.batch(view.id, stream, sequence)),
                  ),
                },
              ]
            : [],
        );
      return networkFamiliesOf(view.policy).flatMap((family): Work[] => {
        const models = view.networks.flatMap((model) => {
          const bytes = opened.get(model.id);
          return model.family === family && bytes
            ? [{ id: model.id, slot: slotKey(model), bytes }]
            : [];
        });
        const stored = tails.find(
          (row) => row.sessionId === view.id && row.stream === stream && row.family === family,
        );
        const tail =
          stored && cipher.open(stored.sealedTail, placeOf.networkTail(view.id, stream, family));
        return models.length > 0 && packed.length > 0
          ? [{ family, view, stream, task: { batches: packed, tail, models } }]
          : [];
      });
    });
  });
  return { batches, work };
}

/** Gives the sessions none of whose batches another worker has scored meanwhile. */
async function markScored(tx: TenantTransaction, batches: WaitingBatch[]): Promise<Set<string>> {
  const marked = await tx.query<{ id: string }>(
    `UPDATE batches SET unscored = NULL
     WHERE (session_id, stream, sequence) IN (SELECT * FROM unnest($1::uuid[], $2::text[], $3::int[]))
       AND unscored IS NOT NULL RETURNING session_id AS id`,
    [
      batches.map(({ sessionId }) => sessionId),
      batches.map(({ stream }) => stream),
      batches.map(({ sequence }) => sequence),
    ],
  );
  const left = new Map<string, number>();
  for (const { sessionId } of batches) left.set(sessionId, (left.get(sessionId) ?? 0) + 1);
  for (const { id } of marked) left.set(id, (left.get(id) ?? 0) - 1);
  return new Set([...left].filter(([, count]) => count === 0).map(([id]) => id));
}

async function writeResults(tx: TenantTransaction, cipher: Cipher, work: Work[]): Promise<void> {
  const tails = work.flatMap(({ view: { id: sessionId }, stream, family, result }) =>
    result?.tail
      ? [
          {
            sessionId,
            stream,
            family,
            sealedTail: cipher.seal(result.tail, placeOf.networkTail(sessionId, stream, family)),
          },
        ]
      : [],
  );
  await insertRows(tx, NetworkTailRow, tails, { replace: true });
  const rows = work.map(({ view, family, task, result }) => ({
    profileId: view.profileId,
    id: newId(),
    sessionId: view.id,
    family,
    evidence: result?.evidence ?? [],
    coveredUntil: Math.max(...task.batches.map(({ sessionTime }) => sessionTime)),
    modelVersionIds: task.models
      .filter(({ slot }) => result?.evidence.some((each) => slotKey(each) === slot))
      .map(({ id }) => id),
  }));
  await insertRows(tx, WorkerEvidenceRow, rows);
}
