export * from "./deciding/state.js";
export * from "./deciding/step.js";
export * from "./deciding/thresholds.js";
export type * from "./family.js";
export * from "./slots.js";
