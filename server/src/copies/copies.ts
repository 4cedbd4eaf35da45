import type { Fingerprint } from "@stillme/ml/core";
import type { Cipher } from "../crypto/cipher.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Batch } from "../ingest/decode.js";
import type { FingerprintRow } from "./fingerprint.entity.js";

export const FINGERPRINT_LIFETIME_MS = 30 * 24 * 3_600_000;
/** Two tabs that are open side by side hear the same sensor at the same time. */
const SAME_MOMENT_MS = 1_000;

/** One of a batch's fingerprints, and where its profile saw it before, if it did. */
export interface Sighting {
  hash: string;
  time: number;
  earlier?: Pick<FingerprintRow, "sessionId" | "stream" | "sessionTime">;
}

/** Looks up many batches' fingerprints at once, and gives them by session id. */
export async function loadSightings(
  tx: TenantTransaction,
  cipher: Cipher,
  batches: { batch: Batch; profileId: string }[],
): Promise<Map<string, Sighting[]>> {
  const hashes = cipher.disguise(
    batches.flatMap(({ batch }) => batch.fingerprints.map(({ hash }) => hash)),
  );
  const profileIds = batches.flatMap(({ batch, profileId }) =>
    batch.fingerprints.map(() => profileId),
  );
  const rows =
    hashes.length === 0
      ? []
      : await tx.query<NonNullable<Sighting["earlier"]> & { place: number }>(
          `SELECT place::int, f.session_id AS "sessionId", f.stream, f.session_time AS "sessionTime"
           FROM unnest($1::uuid[], $2::bigint[]) WITH ORDINALITY AS given (profile_id, hash, place),
             LATERAL (SELECT * FROM fingerprints
               WHERE profile_id = given.profile_id AND hash = given.hash LIMIT 1) f`,
          // As literals, since `pg` would escape each of these hundreds of values.
          [`{${profileIds}}`, `{${hashes}}`],
        );
  const earlierAt = new Map(rows.map((row) => [row.place - 1, row]));
  let next = 0;
  const sight = ({ time }: Fingerprint): Sighting => {
    const index = next++;
    return { hash: String(hashes[index]), time, earlier: earlierAt.get(index) };
  };
  return new Map(batches.map(({ batch }) => [batch.sessionId, batch.fingerprints.map(sight)]));
}

/** `seenUntil` is where the stream had got to: samples up to there are repeats, which are dropped. */
export function countCopies(
  { sessionId, stream }: Batch,
  sightings: Sighting[],
  { offset, seenUntil }: { offset: number; seenUntil: number },
): number {
  return sightings.filter(({ time, earlier }) => {
    if (!earlier) return false;
    if (earlier.sessionId !== sessionId) return true;
    if (earlier.stream === stream) return time > seenUntil;
    return Math.abs(time + offset - earlier.sessionTime) > SAME_MOMENT_MS;
  }).length;
}
