import type { Family } from "../core/index.js";
import { CHOSEN_BACKEND } from "./backends/choose.js";
import { familiesOn } from "./families.js";
import type { Budget } from "./recipe.js";

export { type Backend, chooseBackend, countTensors } from "./backends/choose.js";
export { RECIPES } from "./families.js";
export * from "./names.js";
export type { Budget } from "./recipe.js";

/** The families of networks on this thread's backend. Tests and benchmarks give a smaller budget. */
export function deepFamilies(budget?: Partial<Budget>): Family[] {
  return familiesOn(CHOSEN_BACKEND, budget);
}
