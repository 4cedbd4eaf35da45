export * from "./copies.js";
export * from "./deciding/state.js";
export * from "./deciding/step.js";
export * from "./deciding/thresholds.js";
export { FAMILIES } from "./families.js";
export type * from "./family.js";
export { groupBy } from "./group-by.js";
export * from "./learning/learning.js";
export * from "./learning/promotion.js";
export { mean, quantile } from "./math/statistics.js";
export { type Graph, type GraphKind, typicalGraphs } from "./mcbg/graphs.js";
export {
  AGE_EXAMPLES_NEEDED,
  AGE_STROKES_NEEDED,
  type AgeExample,
  isEnoughForAge,
  thinAgeExample,
} from "./minors/examples.js";
export * from "./minors/flag.js";
export * from "./minors/train.js";
export { checkAcceleration, checkWindow } from "./motion/check-acceleration.js";
export * from "./slots.js";
export { standard } from "./standard/standard.js";
export type { StandardUnit } from "./standard/units.js";
export { cutStrokes, newStrokeState, STROKE_PARTS, type Stroke } from "./touch/strokes.js";
export { TAP_REACH } from "./touch/tracker.js";
export * from "./training/error-rates.js";
export * from "./training/evidence.js";
export type { FeatureSeparation } from "./training/separation.js";
export {
  buildSharedSpace,
  MAX_COHORT,
  MIN_COHORT,
  thinForCohort,
} from "./training/shared-space.js";
export * from "./training/train-models.js";
export * from "./training/user-accuracy.js";
export { cleanEnrollment } from "./tri-training/clean.js";
export * from "./weights/features.js";
export * from "./weights/weights.js";
