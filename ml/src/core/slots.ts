import type { Samples, Signal } from "@stillme/schema";
import type { Family, Slot, Unit } from "./family.js";

/** The amount that a slot needs for a first model: seconds, strokes, entries and readings. */
export const ENOUGH_TO_TRAIN: Record<Signal, number> = {
  motion: 60,
  touch: 100,
  keys: 10,
  context: 100,
};

export function slotKey({ signal, context }: Slot): string {
  return `${signal}:${context}`;
}

export function parseSlotKey(key: string): Slot {
  const colon = key.indexOf(":");
  return { signal: key.slice(0, colon) as Signal, context: key.slice(colon + 1) };
}

export function groupBySlot<U extends Slot>(units: Iterable<U>): Map<string, U[]> {
  const groups = new Map<string, U[]>();
  for (const unit of units) {
    const group = groups.get(slotKey(unit));
    if (group) group.push(unit);
    else groups.set(slotKey(unit), [unit]);
  }
  return groups;
}

export function totalAmount(units: readonly Unit[]): number {
  return units.reduce((sum, unit) => sum + unit.amount, 0);
}

/** Whether the units of one slot are enough for a model. */
export function isEnoughToTrain(units: readonly Unit[]): boolean {
  return units.length > 0 && totalAmount(units) >= ENOUGH_TO_TRAIN[units[0].signal];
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
