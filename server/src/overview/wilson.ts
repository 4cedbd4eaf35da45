import type { Rate } from "../models/errors.types.js";

const Z_95 = 1.96;

/** A share with Wilson's 95% interval, which holds also at none and at all. */
export function wilsonInterval(hits: number, trials: number): Rate | null {
  if (trials === 0) return null;
  const square = Z_95 ** 2;
  const center = (hits + square / 2) / (trials + square);
  const reach =
    (Z_95 * Math.sqrt((hits * (trials - hits)) / trials + square / 4)) / (trials + square);
  return {
    value: hits / trials,
    low: Math.max(0, center - reach),
    high: Math.min(1, center + reach),
  };
}
