import type { Family } from "../core/index.js";
import type { Runtime } from "./backends/engine.js";
import { CNN, DEEPAUTHEN, LSTM } from "./deepauthen.js";
import { networkFamily } from "./family.js";
import { MCBG, mcbgFamily } from "./mcbg.js";
import type { Budget, Recipe } from "./recipe.js";
import { STSVD } from "./stsvd.js";

export const RECIPES = [DEEPAUTHEN, CNN, LSTM, STSVD];

/** The families that train networks for each user. A budget replaces their own. */
export function familiesOn(runtime: Runtime, budget: Partial<Budget> = {}): Family[] {
  const budgeted = <R extends Recipe>(recipe: R) => ({
    ...recipe,
    budget: { ...recipe.budget, ...budget },
  });
  return [
    ...RECIPES.map((recipe) => networkFamily(budgeted(recipe), runtime)),
    mcbgFamily(budgeted(MCBG), runtime),
  ];
}
