import { In } from "typeorm";
import { loadSightings, type Sighting } from "../copies/copies.js";
import type { Cipher } from "../crypto/cipher.js";
import type { Keyring } from "../crypto/keyring.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { ModelCache, ModelFinder } from "../models/model-cache.js";
import { WorkerEvidenceRow } from "../networks/networks.entity.js";
import { loadSessions, type SessionView } from "../sessions/session-view.js";
import type { BatchRow, StreamRow } from "./batch.entity.js";
import type { Batch } from "./decode.js";

/** What is stored about a batch's session, stream and name. */
export interface Stored {
  view: SessionView;
  stream: Pick<StreamRow, "position" | "sealedTail"> | null;
  receipt: Pick<BatchRow, "digest" | "answer"> | null;
  models: ModelFinder;
  minorDetector: Uint8Array | null;
  sightings: Sighting[];
  /** What workers have appended for the profile. */
  deliveries: WorkerEvidenceRow[];
  cipher: Cipher;
}

type Nullable<Row> = { [Column in keyof Row]: Row[Column] | null };
type Found = { sessionId: string } & Nullable<StreamRow & Pick<BatchRow, "digest" | "answer">>;

/** Loads by session id, for batches of different sessions. */
export async function loadGroup(
  tx: TenantTransaction,
  batches: Batch[],
  keyring: Keyring,
  modelCache: ModelCache,
): Promise<Map<string, Stored>> {
  const sessionIds = batches.map(({ sessionId }) => sessionId);
  // Revisions are read first, so whatever is newer below fails the commit's condition.
  const views = await loadSessions(tx, sessionIds);
  const rows = await tx.query<Found>(
    `SELECT given.session_id AS "sessionId", s.position, s.sealed_tail AS "sealedTail",
       b.digest, b.answer
     FROM unnest($1::uuid[], $2::text[], $3::int[]) AS given (session_id, stream, sequence)
     LEFT JOIN streams s ON s.session_id = given.session_id AND s.name = given.stream
     LEFT JOIN batches b ON b.session_id = given.session_id AND b.stream = given.stream
       AND b.sequence = given.sequence`,
    [sessionIds, batches.map(({ stream }) => stream), batches.map(({ sequence }) => sequence)],
  );
  const found = new Map(rows.map((row) => [row.sessionId, row]));
  const cipher = await keyring.cipherOf(tx);
  const modelsOf = await modelCache.prepare(tx, cipher, views);

  const detectorId = views[0]?.minorDetectorId;
  const minorDetector =
    (detectorId && (await modelCache.open(tx, cipher, [detectorId])).get(detectorId)) || null;
  const profileOf = new Map(views.map(({ id, profileId }) => [id, profileId]));
  const sightingsOf = await loadSightings(
    tx,
    cipher,
    batches.flatMap((batch) => {
      const profileId = profileOf.get(batch.sessionId);
      return profileId ? [{ batch, profileId }] : [];
    }),
  );

  const withNetworks = views
    .filter(({ networks }) => networks.length > 0)
    .map(({ profileId }) => profileId);
  const appended =
    withNetworks.length === 0
      ? []
      : await tx.manager.find(WorkerEvidenceRow, {
          where: { profileId: In(withNetworks) },
          order: { id: "ASC" },
        });

  return new Map(
    views.map((view) => {
      const { position, sealedTail, digest, answer } = found.get(view.id) ?? {};
      const stream = position && sealedTail ? { position, sealedTail } : null;
      const receipt = digest && answer ? { digest, answer } : null;
      const deliveries = appended.filter(({ profileId }) => profileId === view.profileId);
      const sightings = sightingsOf.get(view.id) ?? [];
      return [
        view.id,
        {
          view,
          stream,
          receipt,
          models: modelsOf(view),
          minorDetector,
          sightings,
          deliveries,
          cipher,
        },
      ];
    }),
  );
}
