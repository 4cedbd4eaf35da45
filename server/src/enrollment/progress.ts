import { groupBySlot, isEnough, parseSlotKey, totalAmount, type Unit } from "@stillme/ml/core";
import { MAX_SLOTS } from "../limits.js";

/** Models train again each time a slot has grown by this factor. */
const GROWTH_TO_RETRAIN = 1.5;
/** Training also trims the profile to its size, so it must run even if no slot grows. */
const BYTES_TO_RETRAIN = 1024 * 1024;

/** By slot key, in the signal's unit. */
export type Amounts = Record<string, number>;

export interface Progress {
  collected: Amounts;
  collectedAtTraining: Amounts;
  bytesSinceTraining: number;
}

export const NO_PROGRESS: Progress = {
  collected: {},
  collectedAtTraining: {},
  bytesSinceTraining: 0,
};

export function amountsOf(units: readonly Unit[]): Amounts {
  return Object.fromEntries(
    [...groupBySlot(units)].map(([key, group]) => [key, totalAmount(group)]),
  );
}

export function takeFromProgress(progress: Progress, dropped: Amounts[]): Progress {
  const left = Object.entries(progress.collected).map(([key, amount]) => {
    return [key, dropped.reduce((rest, amounts) => rest - (amounts[key] ?? 0), amount)] as const;
  });
  // What is left of a slot that lost everything is rounding.
  const collected = Object.fromEntries(left.filter(([, amount]) => amount > 1e-6));
  return { collected, collectedAtTraining: collected, bytesSinceTraining: 0 };
}

export function addToProgress(
  progress: Progress,
  added: Amounts,
  bytes: number,
): { progress: Progress; trainingDue: boolean } {
  const collected = { ...progress.collected };
  for (const [key, amount] of Object.entries(added)) {
    if (key in collected || Object.keys(collected).length < MAX_SLOTS)
      collected[key] = (collected[key] ?? 0) + amount;
  }
  const bytesSinceTraining = progress.bytesSinceTraining + bytes;
  const trainingDue =
    bytesSinceTraining >= BYTES_TO_RETRAIN ||
    Object.entries(collected).some(([key, amount]) => {
      const { signal } = parseSlotKey(key);
      const before = progress.collectedAtTraining[key] ?? 0;
      return isEnough(signal, before)
        ? amount >= GROWTH_TO_RETRAIN * before
        : isEnough(signal, amount);
    });
  return {
    trainingDue,
    progress: trainingDue
      ? { collected, collectedAtTraining: collected, bytesSinceTraining: 0 }
      : { ...progress, collected, bytesSinceTraining },
  };
}
