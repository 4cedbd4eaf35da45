import { simulateMotion, simulateTouch } from "@stillme/ml/offline";
import { cutIntoBatches, type Samples } from "@stillme/schema";

/** A simulated person, as a user of the demo's tenant. */
export interface Character {
  person: number;
  user: string;
  device: string;
  deviceName: string;
  minor: boolean;
  /** What the tenant knows. The minor detector learns from these, and must judge the rest. */
  age?: number;
}

const PEOPLE = 24;
const WITH_KNOWN_AGE = 20;
const DEVICE_NAMES = ["Android phone", "iPhone", "Phone browser"];
const TAKE_SECONDS = 90;

export function characterOf(person: number): Character {
  const user = `simulated-${String(person).padStart(2, "0")}`;
  const minor = person % 2 === 0;
  const age = minor ? 8 + (person % 7) : 21 + 2 * person;
  return {
    person,
    user,
    device: `${user}-phone`,
    deviceName: DEVICE_NAMES[person % DEVICE_NAMES.length] ?? "",
    minor,
    age: person <= WITH_KNOWN_AGE ? age : undefined,
  };
}

export const CAST = Array.from({ length: PEOPLE }, (_, index) => characterOf(index + 1));

/** Someone whom no model has seen. */
export const stranger = () => characterOf(1_001 + 2 * Math.floor(1_000 * Math.random()));

let lastTake = 0;

/** A person who walks and scrolls, from `start` on without end, and never twice alike. */
export function* perform(
  { person, minor }: Character,
  start: number,
  batchMs: number,
): Generator<Samples, never> {
  for (let from = start; ; from += 1000 * TAKE_SECONDS) {
    const sitting = { person, take: ++lastTake, start: from, seconds: TAKE_SECONDS };
    const motion = simulateMotion({ ...sitting, activity: "walking" });
    yield* cutIntoBatches({ motion, touch: simulateTouch({ ...sitting, minor }) }, batchMs);
  }
}
