import { groupBySlot, LEARNED_SHARE } from "@stillme/ml/core";
import type { ExtractedBatch } from "./profile-units.js";

/** About 50 minutes of motion at 50 Hz. */
export const MAX_PROFILE_BYTES = 2 * 1024 * 1024;
/** Samples leave in stretches of this size, since single batches would cut up the windows. */
const STRETCH_BYTES = 32 * 1024;

/**
 * The ids of the batches to drop so that the rest fits. What goes first gave no units; then comes
 * the largest visit of the largest slot, so rare contexts and short visits are kept. What was
 * learned later has room of its own, and the oldest of it goes.
 */
export function chooseBatchesToDrop(
  batches: ExtractedBatch[],
  maxBytes = MAX_PROFILE_BYTES,
): Set<string> {
  const kept = new Set(cutIntoStretches(batches.filter(({ learned }) => !learned)));
  const dropped = new Set<string>();
  for (let bytes = sizeOf([...kept]); bytes > maxBytes; ) {
    const stretch = leastNeeded([...kept]);
    kept.delete(stretch);
    bytes -= stretch.bytes;
    for (const id of stretch.ids) dropped.add(id);
  }
  let room = LEARNED_SHARE * maxBytes;
  for (const { id, packed } of batches.filter(({ learned }) => learned).reverse()) {
    room -= packed.length;
    if (room < 0) dropped.add(id);
  }
  return dropped;
}

interface Stretch {
  ids: string[];
  bytes: number;
  visit: string;
  slot: string | undefined;
}

function cutIntoStretches(batches: ExtractedBatch[]): Stretch[] {
  const stretches: Stretch[] = [];
  let members: ExtractedBatch[] = [];
  let bytes = 0;
  for (const [index, batch] of batches.entries()) {
    members.push(batch);
    bytes += batch.packed.length;
    if (bytes < STRETCH_BYTES && batches[index + 1]?.run === batch.run) continue;
    const slots = [...groupBySlot(members.flatMap(({ units }) => units))];
    const [slot] = slots.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    stretches.push({ ids: members.map(({ id }) => id), bytes, visit: batch.visit, slot });
    members = [];
    bytes = 0;
  }
  return stretches;
}

function leastNeeded(stretches: Stretch[]): Stretch {
  const idle = stretches.find(({ slot }) => slot === undefined);
  if (idle) return idle;
  const candidates = largestGroup(largestGroup(stretches, "slot"), "visit");
  // An id ends in random digits, so the drops spread over the visit.
  const lot = ({ ids }: Stretch) => ids[0]?.slice(-6) ?? "";
  return candidates.reduce((chosen, stretch) => (lot(stretch) < lot(chosen) ? stretch : chosen));
}

function largestGroup(stretches: Stretch[], by: "slot" | "visit"): Stretch[] {
  const values = new Set(stretches.map((stretch) => stretch[by]));
  const groups = [...values].map((value) => stretches.filter((stretch) => stretch[by] === value));
  return groups.reduce((largest, group) => (sizeOf(group) > sizeOf(largest) ? group : largest));
}

function sizeOf(stretches: Stretch[]): number {
  return stretches.reduce((sum, { bytes }) => sum + bytes, 0);
}
