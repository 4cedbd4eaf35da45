import type { ScorePrior, Slot } from "../family.js";
import { hasTimesOnly, isFixedText } from "../keys/entries.js";
import { isMoving } from "../motion/window-shape.js";
import { hasMotion } from "../touch/strokes.js";

/** What may differ between two sittings of one person, played on their windows. */
export interface Disturbance {
  /** How much it counts beside the variation that a person shows by themselves. */
  weight: number;
  /** The spread of the phone's rotation, in radians per axis. */
  turn: number;
  /** The share of windows that come as from the body's other side. */
  mirrored: number;
  /** The spread of the logarithm of the pace. */
  pace: number;
}

/** The settings that differ between kinds of slot. They are the same for every tenant. */
export interface Tuning {
  /** Keeps only so many of a window's features, and trusts each by how well it parts the cohort. */
  tellingFeatures?: number;
  disturbance?: Disturbance;
  /**
   * The principal components to keep after whitening, each weighted by its variance to the power
   * of `emphasis`. Null keeps every direction as it is.
   */
  components: { count: number; emphasis: number } | null;
  /** Added to each eigenvalue of the nuisance, as a share of their mean. */
  shrinkage: number;
  /**
   * How much a person's change between sittings counts beside that between units. Units do not say
   * which sitting they are from, so stretches of the person's time stand in.
   */
  drift: { weight: number; stretches: number } | null;
  backgroundPoints: number;
  /** Each takes a byte per dimension of the model's 48 KB. */
  ownPoints: number;
  /** The kernel is exp(sharpness × (cosine − 1)). */
  sharpness: number;
  ridge: number;
  regressionWeight: number;
  /** How many of the nearest background points a unit's nearness to the owner is set against. */
  backgroundNeighbors: number;
  /** The weight of the columns' own odds, if they count. */
  columnOddsWeight?: number;
  prior: ScorePrior;
  soloPrior: ScorePrior;
}

const MOTION = { backgroundPoints: 256, backgroundNeighbors: 24, ridge: 0.3 };

const MOVING: Tuning = {
  ...MOTION,
  disturbance: { weight: 2, turn: Math.PI / 3, mirrored: 0.25, pace: 0.05 },
  components: { count: 224, emphasis: 0.05 },
  shrinkage: 0.25,
  drift: { weight: 2, stretches: 3 },
  ownPoints: 128,
  sharpness: 4,
  regressionWeight: 0.4,
  prior: {
    offset: 0.08,
    ownerWeight: 0.3,
    strangerWeight: 0.3,
    allowance: 0.1,
    slope: 14,
    tolerance: 0.8,
  },
  soloPrior: { offset: 0.53, ownerWeight: 0.55, strangerWeight: 0, allowance: 0.07, slope: 6 },
};

/** What tells still people apart is faint and spread over many directions, so no component goes. */
const STILL: Tuning = {
  ...MOTION,
  tellingFeatures: 352,
  // Slight, since posture is part of the signal.
  disturbance: { weight: 0.3, turn: Math.PI / 6, mirrored: 0, pace: 0 },
  components: null,
  shrinkage: 1,
  drift: null,
  ownPoints: 96,
  sharpness: 2,
  regressionWeight: 0.5,
  prior: {
    offset: 0.01,
    ownerWeight: 0.1,
    strangerWeight: 0.5,
    allowance: 0.02,
    slope: 2,
    tolerance: 0.2,
  },
  soloPrior: {
    offset: 1.05,
    ownerWeight: 0.4,
    strangerWeight: 0,
    allowance: 0.1,
    slope: 0.3,
    tolerance: 0.05,
  },
};

/** Few own points average out the noise of single strokes, and even out enrollments' sizes. */
const STROKES: Tuning = {
  components: { count: 128, emphasis: 0.35 },
  shrinkage: 0.3,
  drift: { weight: 2, stretches: 3 },
  backgroundPoints: 384,
  backgroundNeighbors: 24,
  ownPoints: 28,
  sharpness: 2.5,
  ridge: 0.3,
  regressionWeight: 1,
  prior: {
    offset: -0.02,
    ownerWeight: 0.25,
    strangerWeight: 0.4,
    allowance: 0.08,
    slope: 5,
    tolerance: 0.35,
  },
  soloPrior: {
    offset: -0.2,
    ownerWeight: 1,
    strangerWeight: 0,
    allowance: 0.1,
    slope: 1,
    tolerance: 0.25,
  },
};

/** With no motion, a stroke has lost its most telling part. */
const BARE_STROKES: Tuning = { ...STROKES, prior: { ...STROKES.prior, slope: 3, tolerance: 0.3 } };

const FIXED_TEXT: Tuning = {
  components: { count: 128, emphasis: 0.15 },
  shrinkage: 0.4,
  drift: { weight: 2, stretches: 3 },
  backgroundPoints: 512,
  backgroundNeighbors: 12,
  ownPoints: 96,
  sharpness: 2,
  ridge: 0.3,
  regressionWeight: 2,
  prior: {
    offset: 0.25,
    ownerWeight: 0.15,
    strangerWeight: 0.6,
    allowance: 0.2,
    slope: 5,
    tolerance: 1,
  },
  soloPrior: {
    offset: -0.3,
    ownerWeight: 1,
    strangerWeight: 0,
    allowance: 0.1,
    slope: 4,
    tolerance: 1,
  },
};

/** A rhythm alone changes more from day to day than one with holds, pressure and aim. */
const FIXED_RHYTHM: Tuning = {
  ...FIXED_TEXT,
  prior: { ...FIXED_TEXT.prior, slope: 2.5, tolerance: 0.75 },
};

/** People have many places, so a model keeps many points. */
const READINGS: Tuning = {
  components: { count: 96, emphasis: 0.35 },
  shrinkage: 0.08,
  drift: { weight: 5, stretches: 2 },
  backgroundPoints: 640,
  backgroundNeighbors: 12,
  ownPoints: 320,
  sharpness: 3,
  ridge: 0.1,
  regressionWeight: 3,
  columnOddsWeight: 3.5,
  prior: {
    offset: -0.5,
    ownerWeight: 0.3,
    strangerWeight: 0,
    allowance: 0.6,
    slope: 1.5,
    tolerance: 1,
  },
  soloPrior: { offset: -0.5, ownerWeight: 1, strangerWeight: 0, allowance: 0.3, slope: 2 },
};

export function tuningFor({ signal, context }: Slot): Tuning {
  if (signal === "touch") return hasMotion(context) ? STROKES : BARE_STROKES;
  // Like a bare stroke, a run of free text says little alone.
  if (signal === "keys" && !isFixedText(context)) return BARE_STROKES;
  if (signal === "keys") return hasTimesOnly(context) ? FIXED_RHYTHM : FIXED_TEXT;
  if (signal === "context") return READINGS;
  return isMoving(context) ? MOVING : STILL;
}
