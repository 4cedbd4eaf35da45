import type { Samples, Signal } from "@stillme/schema";
import type { Family, Slot, Unit } from "./family.js";
import { groupBy } from "./group-by.js";

/** The amount that a slot needs for a first model: seconds, strokes, entries and readings. */
export const ENOUGH_TO_TRAIN: Record<Signal, number> = {
  motion: 60,
  // Strokes fall into up to four slots, and any 100 of them must give a model.
  touch: 25,
  keys: 10,
  context: 100,
};

/** Samples that do not fill another window make no unit, so 60 s of them amount to a little less. */
const UNFINISHED_WINDOW_SECONDS = 1.28;

export function slotKey({ signal, context }: Slot): string {
  return `${signal}:${context}`;
}

export function parseSlotKey(key: string): Slot {
  const colon = key.indexOf(":");
  return { signal: key.slice(0, colon) as Signal, context: key.slice(colon + 1) };
}

export function groupBySlot<U extends Slot>(units: Iterable<U>): Map<string, U[]> {
  return groupBy(units, slotKey);
}

export function totalAmount(units: readonly Unit[]): number {
  return units.reduce((sum, unit) => sum + unit.amount, 0);
}

/** Whether the units of one slot are enough for a model. */
export function isEnoughToTrain(units: readonly Unit[]): boolean {
  return units.length > 0 && isEnough(units[0].signal, totalAmount(units));
}

export function isEnough(signal: Signal, amount: number): boolean {
  return amount + (signal === "motion" ? UNFINISHED_WINDOW_SECONDS : 0) >= ENOUGH_TO_TRAIN[signal];
}

/** The units of one stream, given as its batches in order. */
export function extractStream<U extends Unit>(family: Family<U>, batches: Iterable<Samples>): U[] {
  const units: U[] = [];
  let tail: Uint8Array | undefined;
  for (const batch of batches) {
    const extraction = family.extract(batch, tail);
    for (const unit of extraction.units) units.push(unit);
    tail = extraction.tail;
  }
  return units;
}
