import { extractStream, type Family, type Person, type Unit } from "../core/index.js";
import { type MotionSimulation, simulateMotion } from "../offline/simulated/motion.js";
import { simulateTouch } from "../offline/simulated/touch.js";

/**
 * One sitting of a simulated person, who walks for a minute unless told otherwise. For a family
 * that reads no motion, they swipe as they walk.
 */
export function simulatedPerson<U extends Unit>(
  family: Family<U>,
  person: number,
  options: Partial<MotionSimulation> = {},
): Person<U> {
  const motion = simulateMotion({ person, activity: "walking", seconds: 60, ...options });
  const touch = family.inputs.includes("motion")
    ? undefined
    : simulateTouch({ person, seconds: 60, taps: 0, ...options });
  return { id: `person-${person}`, units: extractStream(family, [{ motion, touch }]) };
}

/** People 1 to `size`. */
export function simulatedCohort<U extends Unit>(
  family: Family<U>,
  size: number,
  options: Partial<MotionSimulation> = {},
): Person<U>[] {
  return Array.from({ length: size }, (_, index) => simulatedPerson(family, index + 1, options));
}
