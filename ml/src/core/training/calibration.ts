import type { ScorePrior, Unit } from "../family.js";
import { mean } from "../math/statistics.js";
import { ENOUGH_TO_TRAIN, totalAmount } from "../slots.js";

/** A raw score's log-likelihood ratio is `slope * (score - neutral)`. */
export interface Calibration {
  neutral: number;
  slope: number;
}

export interface HeldOutScores {
  genuine: number[];
  impostor: number[];
}

/**
 * Held-out scores only move the family's prior. Most come from the sitting that the model learned,
 * so a line fitted to them alone would expect the owner to do as well on every later day.
 */
export function calibrate(
  { genuine, impostor }: HeldOutScores,
  enrolled: readonly Unit[],
  { offset, ownerWeight, strangerWeight, allowance, slope }: ScorePrior,
): Calibration | null {
  if (genuine.length === 0) return null;
  const owner = mean(genuine);
  const shortness = Math.min(1, ENOUGH_TO_TRAIN[enrolled[0].signal] / totalAmount(enrolled));
  const alone = offset + ownerWeight * owner - allowance * shortness;
  if (impostor.length === 0) return { neutral: alone, slope };
  // An owner whom the model hardly tells from strangers must not be doubted all the time.
  const stranger = mean(impostor);
  return { neutral: Math.min(alone + strangerWeight * stranger, (owner + stranger) / 2), slope };
}
