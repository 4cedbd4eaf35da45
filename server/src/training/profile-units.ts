import {
  type Family,
  groupBySlot,
  isEnoughToTrain,
  totalAmount,
  type Unit,
  withLearned,
} from "@stillme/ml/core";
import { unpackSamples } from "@stillme/schema";
import { MAX_SLOTS } from "../limits.js";
import type { VouchedBatch } from "./vouched-batches.js";

export type ExtractedBatch = VouchedBatch & { units: Unit[] };

export function extractAll(family: Family, batches: VouchedBatch[]): ExtractedBatch[] {
  let tail: Uint8Array | undefined;
  return batches.map((batch, index) => {
    const continues = batches[index - 1]?.run === batch.run;
    const extraction = family.extract(unpackSamples(batch.packed), continues ? tail : undefined);
    tail = extraction.tail;
    return { ...batch, units: extraction.units };
  });
}

/** What each slot's model is fitted to, by slot key. Learning adds to a slot, and never opens one. */
export function unitsToFit(batches: ExtractedBatch[]): Map<string, Unit[]> {
  const slotsOf = (learned: boolean) =>
    groupBySlot(batches.filter((batch) => batch.learned === learned).flatMap(({ units }) => units));
  const learned = slotsOf(true);
  const enrolled = [...slotsOf(false)]
    .filter(([, units]) => isEnoughToTrain(units))
    .sort(([, a], [, b]) => totalAmount(b) - totalAmount(a))
    .slice(0, MAX_SLOTS);
  return new Map(enrolled.map(([key, units]) => [key, withLearned(units, learned.get(key) ?? [])]));
}

/** The given units again, parted by the visits that they came from. */
export function byVisit(batches: ExtractedBatch[], units: Unit[]): Unit[][] {
  const wanted = new Set(units);
  const visits = new Map<string, Unit[]>();
  for (const batch of batches) {
    const own = batch.units.filter((unit) => wanted.has(unit));
    if (own.length > 0) visits.set(batch.visit, [...(visits.get(batch.visit) ?? []), ...own]);
  }
  return [...visits.values()];
}
