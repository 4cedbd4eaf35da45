import type { Samples, Signal, TimeSpan } from "@stillme/schema";

/** What one model covers: a signal in a context, such as motion while moving. */
export interface Slot {
  signal: Signal;
  context: string;
}

/** What a family scores at once: a window, stroke, entry or reading. Families add their data. */
export interface Unit extends Slot, TimeSpan {
  /** What the unit adds to those before it: seconds for motion, whose windows overlap, else 1. */
  amount: number;
  /** The share of its evidence that the units just before it did not give. Without it, all. */
  novelty?: number;
  /** The rate at which a window was sampled, up to the rate that it is resampled to. */
  rateHz?: number;
}

export interface Extraction<U extends Unit> {
  units: U[];
  /** Versioned bytes with the unfinished samples, for the stream's next call. */
  tail: Uint8Array;
}

/** One person's units of one slot, in the order in which they were recorded. */
export interface Person<U extends Unit = Unit> {
  id: string;
  units: U[];
}

export interface Owner<U extends Unit = Unit> extends Person<U> {
  /** People of the cohort that this model must not learn from. The owner is always left out. */
  heldOut?: readonly string[];
  /** Scales the part of each group of context columns. A group that is not named has 1; 0 is none. */
  featureWeights?: Readonly<Record<string, number>>;
}

export interface FitControl {
  signal?: { throwIfAborted(): void };
  /** Called with the finished share, from 0 to 1. */
  onProgress?(share: number): void;
}

export interface ScoreRequest<U extends Unit = Unit> {
  model: Uint8Array;
  /** The bytes that the model was fitted with; null for a solo model. */
  shared: Uint8Array | null;
  units: U[];
}

/** Higher is more like the owner. Null abstains, as on a unit of another slot than the model's. */
export type RawScore = number | null;

/**
 * How to read a family's raw scores when the owner comes back in another sitting, which enrollment
 * alone cannot show. The neutral score, which speaks for neither side, is the sum of four terms.
 */
export interface ScorePrior {
  offset: number;
  /** Times the owner's mean held-out score. */
  ownerWeight: number;
  /** Times the mean score of held-out people. A solo model has none. */
  strangerWeight: number;
  /** Taken off in full for the shortest enrollment, and by half for one twice as long. */
  allowance: number;
  /** Nats of evidence per unit of score above the neutral one. */
  slope: number;
  /**
   * In nats. A unit counts against the owner only by what it falls short beyond this, since on an
   * off day all of their units fall a little short, and would add up to a challenge.
   */
  tolerance?: number;
}

/**
 * A way of modelling people. Models are versioned bytes; a family may keep what it decoded from
 * them for as long as the same array lives. Calibration, fusion and promotion sit outside.
 */
export interface Family<U extends Unit = Unit> {
  readonly name: string;
  readonly inputs: readonly Signal[];
  /** Where live sessions are scored. */
  readonly runsIn: "api" | "worker";
  /** Whether `fit` works with no shared bytes, from the owner's units alone. */
  readonly fitsSolo: boolean;

  /** Turns the next batch of a stream into units, which do not depend on where batches were cut. */
  extract(samples: Samples, tail?: Uint8Array): Extraction<U>;
  /** Learns what all owners of one slot share. */
  fitShared(cohort: Person<U>[], control?: FitControl): Promise<Uint8Array>;
  /** Fits one model for each owner, all in one slot. */
  fit(owners: Owner<U>[], shared: Uint8Array | null, control?: FitControl): Promise<Uint8Array[]>;
  /** How a slot's scores usually read. Without it, calibration rests on held-out scores alone. */
  prior?(slot: Slot, solo: boolean): ScorePrior;
  /** Gives one score for each unit of each request. */
  score(requests: ScoreRequest<U>[]): Promise<RawScore[][]>;
  /** Scores units against an owner's by each group of features alone, where groups can be parted. */
  scoreByGroup?(own: U[], shared: Uint8Array, units: U[]): Map<string, RawScore[]>;
  /** What tri-training judges a unit by. A family whose units have `features` needs none. */
  describe?(unit: U): { features: Float32Array };
  /** By name, the same family on the subsets of its inputs that its paper compares. */
  subsets?(): Map<string, Family<U>>;
}
