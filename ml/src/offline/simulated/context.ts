import type { ContextReadings } from "@stillme/schema";
import { seededRandom } from "../random.js";
import { type Sitting, traitOf } from "./sitting.js";

export interface ContextSimulation extends Sitting {
  readings: number;
  /** A minute unless given. */
  everyMs?: number;
}

/**
 * A simulated person's surroundings, the same on every call. Light, pressure, the microphone and
 * the magnetometer tell people apart, and the battery does not.
 */
export function simulateContext(simulation: ContextSimulation): ContextReadings {
  const { person, readings, take = 0, start = 0, everyMs = 60_000 } = simulation;
  const today = seededRandom("take", person, "context", take);
  const trait = traitOf(seededRandom("habit", person, "context"), today);
  const place = {
    "battery.level": () => today.between(0.1, 1),
    "light.lux": trait.times(200, 1, 0.4),
    "light.screen": trait.times(0.4, 0.4, 0.15),
    "magnetometer.mean": trait.plus(50, 10, 4),
    "magnetometer.spread": trait.times(0.5, 0.6, 0.3),
    "microphone.level": trait.plus(-45, 8, 4),
    "microphone.pitch": trait.times(400, 0.4, 0.2),
    "pressure.hpa": trait.plus(1000, 10, 2),
  };
  const t = Float64Array.from({ length: readings }, (_, row) => start + row * everyMs);
  const columns = Object.entries(place).map(
    ([name, draw]) => [name, Float32Array.from(t, draw)] as const,
  );
  return { t, columns: new Map(columns) };
}
