import { ENOUGH_TO_TRAIN, parseSlotKey, slotKey, type Unit } from "@stillme/ml/core";

/** Models train again each time a slot has grown by this factor. */
const GROWTH_TO_RETRAIN = 1.5;
/** Training also trims the profile to its size, so it must run even if no slot grows. */
const BYTES_TO_RETRAIN = 1024 * 1024;

/** Amounts are by slot key, in the signal's unit. */
export interface Progress {
  collected: Record<string, number>;
  collectedAtTraining: Record<string, number>;
  bytesSinceTraining: number;
}

export const NO_PROGRESS: Progress = {
  collected: {},
  collectedAtTraining: {},
  bytesSinceTraining: 0,
};

export function addToProgress(
  progress: Progress,
  units: readonly Unit[],
  bytes: number,
): { progress: Progress; trainingDue: boolean } {
  const collected = { ...progress.collected };
  for (const unit of units)
    collected[slotKey(unit)] = (collected[slotKey(unit)] ?? 0) + unit.amount;
  const bytesSinceTraining = progress.bytesSinceTraining + bytes;
  const trainingDue =
    bytesSinceTraining >= BYTES_TO_RETRAIN ||
    Object.entries(collected).some(([key, amount]) => {
      const enough = ENOUGH_TO_TRAIN[parseSlotKey(key).signal];
      const before = progress.collectedAtTraining[key] ?? 0;
      return amount >= (before < enough ? enough : GROWTH_TO_RETRAIN * before);
    });
  return {
    trainingDue,
    progress: trainingDue
      ? { collected, collectedAtTraining: collected, bytesSinceTraining: 0 }
      : { ...progress, collected, bytesSinceTraining },
  };
}
