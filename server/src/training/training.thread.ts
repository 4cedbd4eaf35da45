import {
  type AgeExample,
  buildSharedSpace,
  type Family,
  groupBySlot,
  type Person,
  type Slot,
  slotKey,
  standard,
  thinAgeExample,
  thinForCohort,
  trainMinorDetector,
} from "@stillme/ml/core";
import { extractAll } from "./profile-units.js";
import type { VouchedBatch } from "./vouched-batches.js";

// Each export is a task of the thread pool. None of them touches the database.

export { fitProfile } from "./fit-profile.js";

export function extractMember(task: { userId: string; batches: VouchedBatch[]; slot: Slot }) {
  const bySlot = groupBySlot(extractAll(standard, task.batches).flatMap(({ units }) => units));
  return thinForCohort({ id: task.userId, units: bySlot.get(slotKey(task.slot)) ?? [] });
}

export function fitSpace(cohort: Person[]): Promise<Uint8Array> {
  return buildSharedSpace(standard as Family, cohort);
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
