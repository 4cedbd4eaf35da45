import { HOLD_BACK_MS } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { insertRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "./enrollment.entity.js";
import type { Amounts } from "./progress.js";

export type NewVouchedSample = Pick<
  VouchedSampleRow,
  "profileId" | "sessionId" | "stream" | "run" | "sequence" | "origin"
> & { packed: Uint8Array; collected?: Amounts };

/** Copies batches into their profiles. All but an enrollment's are held back at first. */
export function addVouchedSamples(
  tx: TenantTransaction,
  cipher: Cipher,
  samples: NewVouchedSample[],
): Promise<void> {
  const rows = samples.map(
    ({ profileId, sessionId, stream, run, sequence, origin, packed, collected = {} }) => {
      const id = newId();
      const heldUntil = origin === "ENROLLMENT" ? null : new Date(tx.now.getTime() + HOLD_BACK_MS);
      const sealedSamples = cipher.seal(packed, placeOf.vouched(profileId, id));
      return {
        profileId,
        id,
        sessionId,
        stream,
        run,
        sequence,
        origin,
        heldUntil,
        collected,
        sealedSamples,
      };
    },
  );
  return insertRows(tx, VouchedSampleRow, rows);
}
