import type { ScorePrior, Unit } from "../family.js";
import { mean, spread } from "../math/statistics.js";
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
  prior?: ScorePrior,
): Calibration | null {
  if (genuine.length === 0) return null;
  if (!prior) return fromHeldOutAlone({ genuine, impostor });
  const { offset, ownerWeight, strangerWeight, allowance, slope } = prior;
  const owner = mean(genuine);
  const shortness = Math.min(1, ENOUGH_TO_TRAIN[enrolled[0].signal] / totalAmount(enrolled));
  const alone = offset + ownerWeight * owner - allowance * shortness;
  if (impostor.length === 0) return { neutral: alone, slope };
  // An owner whom the model hardly tells from strangers must not be doubted all the time.
  const stranger = mean(impostor);
  return { neutral: Math.min(alone + strangerWeight * stranger, (owner + stranger) / 2), slope };
}

/** From strangers' mean to the owner's. Below a half, since held-out scores flatter the owner. */
const NEUTRAL_SHARE = 0.4;
/** Scores are never taken to separate better than this, in spreads. */
const MAX_SEPARATION = 2;
/** Stands in for the spread of scores that never vary. */
const SMALLEST_SPREAD = 1e-6;

/** Two normals of one spread. With no strangers to try, they are assumed to lie far below. */
function fromHeldOutAlone({ genuine, impostor }: HeldOutScores): Calibration {
  const owner = mean(genuine);
  const width = Math.max(spread(genuine), impostor.length ? spread(impostor) : 0, SMALLEST_SPREAD);
  const gap = Math.max(0, impostor.length ? owner - mean(impostor) : 2 * MAX_SEPARATION * width);
  const slope = gap / Math.max(width, gap / MAX_SEPARATION) ** 2;
  return { neutral: owner - (1 - NEUTRAL_SHARE) * gap, slope };
}
