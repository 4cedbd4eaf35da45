import type { Slot } from "../family.js";
import { mean, spread } from "../math/statistics.js";

/** A raw score's log-likelihood ratio is `slope * (score - neutral)`. */
export interface Calibration {
  neutral: number;
  slope: number;
}

export interface HeldOutScores {
  genuine: number[];
  impostor: number[];
}

export function calibrate({ genuine, impostor }: HeldOutScores, { context }: Slot): Calibration {
  const strength = context.startsWith("moving") ? 4 : 1;
  const other = impostor.length > 0 ? mean(impostor) : mean(genuine) - 4 * spread(genuine);
  const gap = Math.max(mean(genuine) - other, 0.1);
  return { neutral: other + 0.4 * gap, slope: strength / gap };
}
