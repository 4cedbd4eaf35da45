import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";

export interface VouchedBatch {
  id: string;
  visit: string;
  /** Batches with the same value share a clock, and windows run across them. */
  run: string;
  packed: Uint8Array;
}

/** A profile's vouched samples, opened, in the order in which they were recorded. */
export async function loadVouchedBatches(
  tx: TenantTransaction,
  cipher: Cipher,
  profileId: string,
): Promise<VouchedBatch[]> {
  const rows = await tx.manager.find(VouchedSampleRow, {
    where: { profileId },
    order: { sessionId: "ASC", stream: "ASC", run: "ASC", sequence: "ASC" },
  });
  return rows.map(({ id, sessionId, stream, run, sealedSamples }) => ({
    id,
    visit: sessionId,
    run: `${sessionId}/${run}/${stream}`,
    // A copy: posting a pooled Buffer to a thread would clone its whole pool.
    packed: new Uint8Array(cipher.open(sealedSamples, placeOf.vouched(profileId, id))),
  }));
}
