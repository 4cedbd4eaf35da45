import type { Unit } from "../family.js";
import { totalAmount } from "../slots.js";

/** Samples from this long before a passed challenge are learned, as are those while it verifies. */
export const LEARN_BEFORE_MS = 120_000;
/** They are held back this long, so that a failed challenge can come first. */
export const HOLD_BACK_MS = 10 * 60_000;
/** What was learned is at most this share of what a model is fitted to. */
export const LEARNED_SHARE = 0.25;

/** One slot's enrolled units, followed by as many of the newest learned ones as their share allows. */
export function withLearned<U extends Unit>(enrolled: U[], learned: U[]): U[] {
  let room = (totalAmount(enrolled) * LEARNED_SHARE) / (1 - LEARNED_SHARE);
  let first = learned.length;
  while (first > 0 && learned[first - 1].amount <= room) room -= learned[--first].amount;
  return [...enrolled, ...learned.slice(first)];
}
