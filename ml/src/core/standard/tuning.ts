import type { ScorePrior, Slot } from "../family.js";
import { isMoving } from "../motion/window-shape.js";

/** The settings that differ between kinds of slot. They are the same for every tenant. */
export interface Tuning {
  /**
   * The principal components to keep after whitening, each weighted by its variance to the power
   * of `emphasis`. Null keeps every direction as it is.
   */
  components: { count: number; emphasis: number } | null;
  /** Each takes a byte per dimension of the model's 48 KB. */
  ownPoints: number;
  /** The kernel is exp(sharpness × (cosine − 1)). */
  sharpness: number;
  regressionWeight: number;
  prior: ScorePrior;
  soloPrior: ScorePrior;
}

const MOVING: Tuning = {
  components: { count: 256, emphasis: 0.15 },
  ownPoints: 128,
  sharpness: 5,
  regressionWeight: 0.3,
  prior: { offset: 0.08, ownerWeight: 0.3, strangerWeight: 0.3, allowance: 0.1, slope: 14 },
  soloPrior: { offset: 0.45, ownerWeight: 0.55, strangerWeight: 0, allowance: 0.07, slope: 6 },
};

/** What tells still people apart is faint and spread over many directions, so all stay. */
const STILL: Tuning = {
  components: null,
  ownPoints: 96,
  sharpness: 2,
  regressionWeight: 0.5,
  prior: { offset: 0.01, ownerWeight: 0.1, strangerWeight: 0.5, allowance: 0.02, slope: 2 },
  soloPrior: { offset: 0.97, ownerWeight: 0.4, strangerWeight: 0, allowance: 0.1, slope: 0.3 },
};

export function tuningFor({ context }: Slot): Tuning {
  return isMoving(context) ? MOVING : STILL;
}
