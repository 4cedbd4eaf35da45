import type { Motion } from "@stillme/schema";
import { checkAcceleration } from "../../core/index.js";

/** Fewer rows than this do not show a rate. */
const MIN_ROWS = 10;
/** Phones report at 500 Hz at most, and a key press comes every few seconds at least. */
const MIN_STEP_MS = 1;
const MAX_STEP_MS = 4000;
/** Phone sensors saturate here, at 8 g and 2,000°/s. */
const MAX_ACCELERATION = 80;
const MAX_ROTATION = 35;
const MAX_SATURATED_SHARE = 0.05;

const ACCELERATION_PROBLEMS = {
  "in-g": "ax, ay and az look like multiples of g; multiply them by 9.81 to get m/s²",
  "no-gravity": "ax, ay and az lack gravity; give the acceleration with gravity, in m/s²",
};

/** Says what is wrong if time-ordered motion is plainly in other units than the format's. */
export function findUnitProblem(motion: Motion): string | null {
  const timeProblem = findTimeProblem(motion.t);
  if (timeProblem) return timeProblem;
  const mistake = checkAcceleration(motion);
  return mistake ? ACCELERATION_PROBLEMS[mistake] : findScaleProblem(motion);
}

function findTimeProblem(t: Float64Array): string | null {
  if (t.length < MIN_ROWS) return null;
  const steps = t.subarray(1).map((time, row) => time - t[row]);
  const step = (share: number) => steps[Math.floor(share * steps.length)];
  steps.sort();
  if (t[0] === t[t.length - 1]) return `t is ${t[0]} in every row; save it with all its digits`;
  // Rows that arrive in bursts share their times, so most steps may be short but never nearly all.
  if (step(0.95) < MIN_STEP_MS || t[t.length - 1] - t[0] < MIN_STEP_MS * steps.length) {
    return "t is too fine for milliseconds; if it is in seconds, multiply it by 1000";
  }
  if (step(0.5) > MAX_STEP_MS) {
    return `t advances by ${step(0.5)} a row, as in micro- or nanoseconds; give it in milliseconds`;
  }
  return null;
}

function findScaleProblem({ t, ax, ay, az, gx, gy, gz }: Motion): string | null {
  const exceeds = (limit: number) => (values?: Float32Array) =>
    values && values.filter((v) => Math.abs(v) > limit).length > MAX_SATURATED_SHARE * t.length;
  if ([ax, ay, az].some(exceeds(MAX_ACCELERATION))) {
    return "ax, ay and az are too large for m/s²; convert them from milli-g or raw counts";
  }
  if ([gx, gy, gz].some(exceeds(MAX_ROTATION))) {
    return "gx, gy and gz look like degrees per second; multiply them by π / 180 to get rad/s";
  }
  return null;
}
