export { type Backend, chooseBackend, countTensors } from "./backends/choose.js";
export { DEEP_FAMILIES, deepFamilies, RECIPES } from "./families.js";
export * from "./names.js";
export type { Budget } from "./recipe.js";
