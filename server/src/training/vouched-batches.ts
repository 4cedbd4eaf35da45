import { type FindOptionsWhere, IsNull } from "typeorm";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import type { Services } from "../services.js";

export interface VouchedBatch {
  id: string;
  visit: string;
  /** Batches with the same value share a clock, and windows run across them. */
  run: string;
  /** From around a passed challenge, and not from the enrollment. */
  learned: boolean;
  packed: Uint8Array;
}

/** A profile's samples that are not held back, opened, in the order in which they were recorded. */
export async function loadVouchedBatches(
  tx: TenantTransaction,
  cipher: Cipher,
  where: FindOptionsWhere<VouchedSampleRow> & { profileId: string },
): Promise<VouchedBatch[]> {
  const rows = await tx.manager.find(VouchedSampleRow, {
    where: { ...where, heldUntil: IsNull() },
    order: { sessionId: "ASC", stream: "ASC", run: "ASC", sequence: "ASC" },
  });
  return rows.map(({ profileId, id, sessionId, stream, run, origin, sealedSamples }) => ({
    id,
    visit: sessionId,
    run: `${sessionId}/${run}/${stream}`,
    learned: origin !== "ENROLLMENT",
    // A copy: posting a pooled Buffer to a thread would clone its whole pool.
    packed: new Uint8Array(cipher.open(sealedSamples, placeOf.vouched(profileId, id))),
  }));
}

/** What is shared among users is made from enrollments alone, which no failed challenge takes back once they have ended. */
export function readEnrolledBatches(
  { database, keyring }: Services,
  tenantId: string,
  profileId: string,
): Promise<VouchedBatch[]> {
  return database.inTenant(tenantId, async (tx) =>
    loadVouchedBatches(tx, await keyring.cipherOf(tx), { profileId, origin: "ENROLLMENT" }),
  );
}
