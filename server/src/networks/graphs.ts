import { typicalGraphs } from "@stillme/ml/core";
import { type Samples, unpackSamples } from "@stillme/schema";
import { IsNull, Not } from "typeorm";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import { BatchRow } from "../ingest/batch.entity.js";
import { GRAPH_DESCRIPTIONS, type Graph } from "./graphs.types.js";

/** They bound the work, which is done in the API's own process. */
const BATCHES_SEARCHED = 100;
const BATCHES_PER_SIGNAL = 3;

export async function graphsOfProfile(tx: TenantTransaction, cipher: Cipher, profileId: string) {
  const rows = await tx.manager.find(VouchedSampleRow, {
    where: { profileId, heldUntil: IsNull() },
    order: { id: "DESC" },
    take: BATCHES_SEARCHED,
  });
  return drawGraphs(rows, ({ id, sealedSamples }) =>
    cipher.open(sealedSamples, placeOf.vouched(profileId, id)),
  );
}

export async function graphsOfSession(tx: TenantTransaction, cipher: Cipher, sessionId: string) {
  const rows = await tx.manager.find(BatchRow, {
    select: { stream: true, sequence: true, sealedSamples: true },
    where: { sessionId, sealedSamples: Not(IsNull()) },
    order: { receivedAt: "DESC", sequence: "DESC" },
    take: BATCHES_SEARCHED,
  });
  return drawGraphs(rows, ({ stream, sequence, sealedSamples }) =>
    cipher.open(sealedSamples as Buffer, placeOf.batch(sessionId, stream, sequence)),
  );
}

function drawGraphs<Row>(newestFirst: Row[], open: (row: Row) => Uint8Array): Graph[] {
  const touched: Samples[] = [];
  const typed: Samples[] = [];
  for (const row of newestFirst) {
    if (Math.min(touched.length, typed.length) === BATCHES_PER_SIGNAL) break;
    const { motion, touch, keys } = unpackSamples(open(row));
    if (touch && touched.length < BATCHES_PER_SIGNAL) touched.push({ motion, touch });
    if (keys && typed.length < BATCHES_PER_SIGNAL) typed.push({ motion, keys });
  }
  return typicalGraphs([...touched, ...typed]).map(({ bits, ...graph }) => ({
    ...graph,
    bits: Buffer.from(bits).toString("base64"),
    description: GRAPH_DESCRIPTIONS[graph.kind],
  }));
}
