import {
  type AgeExample,
  buildSharedSpace,
  groupBySlot,
  type Person,
  type Slot,
  slotKey,
  standard,
  thinAgeExample,
  thinForCohort,
  trainMinorDetector,
} from "@stillme/ml/core";
import { loadFamily } from "../networks/families.js";
import { extractAll } from "./profile-units.js";
import type { VouchedBatch } from "./vouched-batches.js";

// Each export is a task of the thread pool. None of them touches the database.

export { fitProfile } from "./fit-profile.js";

export async function extractMember(task: {
  family: string;
  userId: string;
  batches: VouchedBatch[];
  slot: Slot;
}) {
  const extracted = extractAll(await loadFamily(task.family), task.batches);
  const units = groupBySlot(extracted.flatMap(({ units }) => units)).get(slotKey(task.slot)) ?? [];
  return thinForCohort({ id: task.userId, units });
}

export async function fitSpace({
  family,
  people,
}: {
  family: string;
  people: Person[];
}): Promise<Uint8Array> {
  return buildSharedSpace(await loadFamily(family), people);
}

export function extractAgeExample({
  batches,
  ...person
}: Omit<AgeExample, "units"> & { batches: VouchedBatch[] }) {
  return thinAgeExample({
    ...person,
    units: extractAll(standard, batches).flatMap(({ units }) => units),
  });
}

export function fitDetector(examples: AgeExample[]) {
  return trainMinorDetector(examples);
}
