import { extractStream, type Family, type Person } from "@stillme/ml/core";
import { BACKEND_NAMES, type Backend, chooseBackend } from "@stillme/ml/deep";
import { simulateMotion } from "@stillme/ml/offline";

/** Simulated walkers, numbered from `first`. */
export function walkers(family: Family, first: number, count: number, seconds: number): Person[] {
  return Array.from({ length: count }, (_, index) => {
    const motion = simulateMotion({ person: first + index, activity: "walking", seconds });
    return { id: `${first + index}`, units: extractStream(family, [{ motion }]) };
  });
}

export function startBackend(wanted?: string): Promise<Backend> {
  const name = BACKEND_NAMES.find((known) => known === wanted);
  if (wanted && !name) throw new Error(`Choose a backend from ${BACKEND_NAMES.join(", ")}.`);
  return chooseBackend(name);
}
