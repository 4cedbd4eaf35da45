import type { Unit } from "../family.js";
import { pickEvenly } from "../math/sampling.js";
import type { Stroke } from "../touch/strokes.js";

/** One person of known age. */
export interface AgeExample {
  id: string;
  minor: boolean;
  /** In years, where it is known. */
  age: number | null;
  /** What `standard.extract` gave, in the order of recording. Only the strokes are used. */
  units: Unit[];
}

/** A detector needs this many minors, and as many adults. */
export const AGE_EXAMPLES_NEEDED = 10;
/** A flag rests on at least this many strokes, and a detector's error is measured on so many. */
export const AGE_TRIAL_STROKES = 10;

export const AGE_STROKES_NEEDED = 40;
const RUN_STROKES = 20;
const MAX_RUNS = 20;

export function strokesOf(units: readonly Unit[]): Stroke[] {
  return units.filter((unit): unit is Stroke => unit.signal === "touch" && "coupling" in unit);
}

/** Whether a person with these units counts as an example. */
export function isEnoughForAge(units: readonly Unit[]): boolean {
  return strokesOf(units).length >= AGE_STROKES_NEEDED;
}

/**
 * All that training uses of a person. It keeps whole runs: trials made of strokes from many
 * sittings would flatter the detector.
 */
export function thinAgeExample(example: AgeExample): AgeExample {
  const runs = runsOf(strokesOf(example.units), RUN_STROKES);
  return { ...example, units: pickEvenly(runs, MAX_RUNS).flat() };
}

/** Consecutive runs of one length, without the remainder. */
export function runsOf<Item>(items: readonly Item[], length: number): Item[][] {
  return Array.from({ length: Math.floor(items.length / length) }, (_, run) =>
    items.slice(run * length, (run + 1) * length),
  );
}
