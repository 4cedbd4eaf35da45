import type { Signal } from "@stillme/schema";
import type { Family, RawScore, Slot, Unit } from "../family.js";
import type { HeldOutScores } from "./calibration.js";
import { equalErrorRate } from "./error-rates.js";
import type { Turn } from "./turns.js";

/** For each group of features, from 0 (it tells nothing) to 1: one less twice the held-out EER. */
export type FeatureSeparation = Record<string, number>;

/** The groups that a signal's model blends, so that each gets the separation of the whole. */
const BLENDED_GROUPS: Record<Signal, string[]> = {
  motion: ["accelerometer", "orientation", "gyroscope"],
  touch: ["touch"],
  keys: ["touch"],
  context: [],
};

export function measureSeparation<U extends Unit>(
  family: Family<U>,
  shared: Uint8Array,
  { signal, context }: Slot,
  { turns, overall }: { turns: Turn<U>[]; overall: HeldOutScores },
): FeatureSeparation {
  const blended = BLENDED_GROUPS[signal].filter(
    (group) => group !== "gyroscope" || !context.endsWith("-no-gyro"),
  );
  const byGroup = new Map(blended.map((group) => [group, overall]));
  for (const { owner, genuine, impostor } of turns) {
    const scored = family.scoreByGroup?.(owner.units, shared, [...genuine, ...impostor]) ?? [];
    for (const [group, all] of scored) {
      const scores = byGroup.get(group) ?? { genuine: [], impostor: [] };
      scores.genuine.push(...all.slice(0, genuine.length).filter(isScored));
      scores.impostor.push(...all.slice(genuine.length).filter(isScored));
      byGroup.set(group, scores);
    }
  }
  return Object.fromEntries(
    [...byGroup].flatMap(([group, { genuine, impostor }]) => {
      const eer = equalErrorRate(genuine, impostor);
      return Number.isNaN(eer) ? [] : [[group, Math.max(0, 1 - 2 * eer)]];
    }),
  );
}

export function isScored(score: RawScore): score is number {
  return score !== null;
}
