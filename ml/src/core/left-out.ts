import type { Owner } from "./family.js";

/** The people of a cohort whom an owner's model must not take for others. */
export function leftOutFor({ id, heldOut = [] }: Owner): Set<string> {
  return new Set([id, ...heldOut]);
}
