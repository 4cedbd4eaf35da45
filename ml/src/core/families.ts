import { echoia } from "./echoia/echoia.js";
import type { Family } from "./family.js";
import { standard } from "./standard/standard.js";

/** The families that need no neural network, and so run anywhere. */
export const FAMILIES: readonly Family[] = [standard, echoia];
