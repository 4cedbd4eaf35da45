import { createHash } from "node:crypto";
import {
  buildSharedSpace,
  groupBySlot,
  isEnoughToTrain,
  type Person,
  parseSlotKey,
  type Slot,
  type StandardUnit,
  slotKey,
  standard,
  type TrainedModel,
  thinForCohort,
  totalAmount,
  trainModels,
} from "@stillme/ml/core";
import { unpackSamples } from "@stillme/schema";
import { chooseBatchesToDrop } from "./trim-profile.js";
import type { VouchedBatch } from "./vouched-batches.js";

// Each export is a task of the thread pool. None of them touches the database.

export interface ProfileTask {
  userId: string;
  batches: VouchedBatch[];
  spaces: (Slot & { id: string; bytes: Uint8Array })[];
  /** The inputs of the versions that exist, which need no second training. */
  knownDigests: string[];
}

export interface FittedVersion extends Slot {
  sharedSpaceId: string | null;
  amount: number;
  inputsDigest: string;
  outcome: TrainedModel | { error: string };
}

export async function fitProfile({ userId, batches, spaces, knownDigests }: ProfileTask) {
  let extracted = extractAll(batches);
  const dropped = chooseBatchesToDrop(extracted);
  if (dropped.size > 0) extracted = extractAll(batches.filter(({ id }) => !dropped.has(id)));

  const versions: FittedVersion[] = [];
  for (const [key, units] of groupBySlot(extracted.flatMap(({ units }) => units))) {
    if (!isEnoughToTrain(units)) continue;
    for (const space of [null, ...spaces.filter((each) => slotKey(each) === key)]) {
      const sharedSpaceId = space?.id ?? null;
      const inputsDigest = createHash("sha256")
        .update(`${key}/${sharedSpaceId}`)
        .update(Float64Array.from(units, ({ start }) => start))
        .digest("base64url");
      if (knownDigests.includes(inputsDigest)) continue;
      const outcome = await trainModels(
        standard,
        [{ id: userId, units }],
        space?.bytes ?? null,
      ).then(
        ([model]) => model as TrainedModel,
        (error: Error) => ({ error: error.message }),
      );
      const amount = totalAmount(units);
      versions.push({ ...parseSlotKey(key), sharedSpaceId, amount, inputsDigest, outcome });
    }
  }
  return { versions, droppedIds: [...dropped] };
}

export function extractMember(task: { userId: string; batches: VouchedBatch[]; slot: Slot }) {
  const bySlot = groupBySlot(extractAll(task.batches).flatMap(({ units }) => units));
  return thinForCohort({ id: task.userId, units: bySlot.get(slotKey(task.slot)) ?? [] });
}

export function fitSpace(cohort: Person<StandardUnit>[]): Promise<Uint8Array> {
  return buildSharedSpace(standard, cohort);
}

function extractAll(batches: VouchedBatch[]) {
  let tail: Uint8Array | undefined;
  return batches.map((batch, index) => {
    const continues = batches[index - 1]?.run === batch.run;
    const extraction = standard.extract(unpackSamples(batch.packed), continues ? tail : undefined);
    tail = extraction.tail;
    return { ...batch, units: extraction.units };
  });
}
