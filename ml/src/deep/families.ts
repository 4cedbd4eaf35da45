import type { Family } from "../core/index.js";
import { CNN, DEEPAUTHEN, LSTM } from "./deepauthen.js";
import { networkFamily } from "./family.js";
import type { Budget } from "./recipe.js";
import { STSVD } from "./stsvd.js";

export const RECIPES = [DEEPAUTHEN, CNN, LSTM, STSVD];

/** The families with another training budget than their own, as tests and benchmarks need. */
export function deepFamilies(budget: Partial<Budget>): Family[] {
  return RECIPES.map((recipe) =>
    networkFamily({ ...recipe, budget: { ...recipe.budget, ...budget } }),
  );
}

/** The families that train a neural network for each user. */
export const DEEP_FAMILIES: readonly Family[] = deepFamilies({});
