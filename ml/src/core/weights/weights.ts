import { SIGNALS, type Signal } from "@stillme/schema";
import { clamp, mean } from "../math/statistics.js";
import {
  type ByFeature,
  FEATURES,
  FEATURES_OF,
  type Feature,
  RESERVED_FEATURES,
} from "./features.js";

/** EchoIA's δ: what one challenge adds to a weight or takes from it. */
export const FEEDBACK_STEP = 0.05;
/** EchoIA's Δ: how far feedback may move a weight before the user must agree. */
export const FREE_CHANGE = 0.15;
const UNMEASURED_WEIGHT = 0.5;
const LEAST_WEIGHT = 0.05;
/** A feature that was lowered to under this is no longer used: below the sixth rank. */
const LEAST_IN_USE = 0.15;
/** Evidence is calibrated as it is, so weights may bend it only so far. */
const LEAST_FACTOR = 0.5;
const MOST_FACTOR = 1.5;

/** One user's feature weights. */
export interface Weights {
  /** How well each feature tells this user from others, from 0 to 1. It is the starting weight. */
  measured: ByFeature;
  /** The weights that the user last agreed to, which replace the measured ones. */
  agreed: ByFeature;
  /** The sum of the feedback since. What goes beyond Δ is held. */
  feedback: ByFeature;
  /** A ranking that the user has not yet agreed to, best first. */
  ranking: Feature[] | null;
}

export const NO_WEIGHTS: Weights = { measured: {}, agreed: {}, feedback: {}, ranking: null };

export function weightOf(weights: Weights, feature: Feature): number {
  return shifted(
    weights,
    feature,
    clamp(weights.feedback[feature] ?? 0, -FREE_CHANGE, FREE_CHANGE),
  );
}

/** What the weight becomes if the user agrees. */
export function proposedWeightOf(weights: Weights, feature: Feature): number {
  const rank = (weights.ranking?.indexOf(feature) ?? -1) + 1;
  return rank > 0 ? 1 / rank : shifted(weights, feature, weights.feedback[feature] ?? 0);
}

export function isChangeHeld(weights: Weights): boolean {
  return FEATURES.some(
    (feature) => proposedWeightOf(weights, feature) !== weightOf(weights, feature),
  );
}

export function isInUse(weights: Weights, feature: Feature): boolean {
  return weightOf(weights, feature) >= Math.min(LEAST_IN_USE, startOf(weights, feature));
}

/** Takes each feature's best separation among a user's models. One that none has stays as it was. */
export function withMeasured(weights: Weights, separations: Record<string, number>[]): Weights {
  const measured = { ...weights.measured };
  for (const feature of FEATURES) {
    const values = separations.flatMap((each) => each[feature] ?? []);
    if (values.length > 0) measured[feature] = Math.max(...values);
  }
  return { ...weights, measured };
}

/** A passed challenge lowers the features that caused the doubt, and a failed one raises them. */
export function withFeedback(
  weights: Weights,
  doubted: readonly Signal[],
  passed: boolean,
): Weights {
  const feedback = { ...weights.feedback };
  for (const feature of new Set(doubted.flatMap((signal) => FEATURES_OF[signal]))) {
    if (!isInUse(weights, feature) || (passed && RESERVED_FEATURES.includes(feature))) continue;
    const sum = (feedback[feature] ?? 0) + (passed ? -FEEDBACK_STEP : FEEDBACK_STEP);
    feedback[feature] = round(clamp(sum, -1, 1));
  }
  return { ...weights, feedback };
}

export function withAgreement(weights: Weights): Weights {
  const agreed = { ...weights.agreed };
  for (const feature of FEATURES) {
    if (weights.feedback[feature] || weights.ranking?.includes(feature)) {
      agreed[feature] = proposedWeightOf(weights, feature);
    }
  }
  return { ...weights, agreed, feedback: {}, ranking: null };
}

/** Each feature's weight against its measured one, with 0 for one out of use: for a context model. */
export function featureFactors(weights: Weights): Record<Feature, number> {
  const factors = FEATURES.map((each) => [
    each,
    isInUse(weights, each) ? factorOf(weights, each) : 0,
  ]);
  return Object.fromEntries(factors);
}

/** What each signal's evidence is multiplied by. With no feedback and no ranking, all are 1. */
export function signalFactors(weights: Weights): Record<Signal, number> {
  const factors = SIGNALS.map((signal) => [
    signal,
    mean(FEATURES_OF[signal].map((feature) => factorOf(weights, feature))),
  ]);
  return Object.fromEntries(factors);
}

function factorOf(weights: Weights, feature: Feature): number {
  const least = RESERVED_FEATURES.includes(feature) ? 1 : LEAST_FACTOR;
  return clamp(weightOf(weights, feature) / startOf(weights, feature), least, MOST_FACTOR);
}

function startOf({ measured }: Weights, feature: Feature): number {
  return round(clamp(measured[feature] ?? UNMEASURED_WEIGHT, LEAST_WEIGHT, 1));
}

function shifted(weights: Weights, feature: Feature, shift: number): number {
  const base = weights.agreed[feature] ?? startOf(weights, feature);
  return shift === 0 ? base : round(clamp(base + shift, LEAST_WEIGHT, 1));
}

/** So that three steps of 0.05 are 0.15, and not just beyond it. */
function round(weight: number): number {
  return Math.round(weight * 1000) / 1000;
}
