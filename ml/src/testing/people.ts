import { extractStream, type Family, type Person, type Unit } from "../core/index.js";
import { type MotionSimulation, simulateMotion } from "../offline/simulated/motion.js";

/** One sitting of a simulated person, who walks for a minute unless told otherwise. */
export function simulatedPerson<U extends Unit>(
  family: Family<U>,
  person: number,
  options: Partial<MotionSimulation> = {},
): Person<U> {
  const motion = simulateMotion({ person, activity: "walking", seconds: 60, ...options });
  return { id: `person-${person}`, units: extractStream(family, [{ motion }]) };
}

/** People 1 to `size`. */
export function simulatedCohort<U extends Unit>(
  family: Family<U>,
  size: number,
  options: Partial<MotionSimulation> = {},
): Person<U>[] {
  return Array.from({ length: size }, (_, index) => simulatedPerson(family, index + 1, options));
}
