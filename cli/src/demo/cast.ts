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

const PEOPLE = 22;
const WITH_KNOWN_AGE = 20;
const DEVICE_NAMES = ["Android phone", "iPhone", "Phone browser"];
/** Too few for a model of their own, which would add a third to the wait. */
const TAPS = 0.15;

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

/** How many seconds a person walks, and then scrolls, by turns. */
export interface Rhythm {
  walks: number;
  scrolls: number;
}

/** A person's batches from `start` on, without end and never twice alike. */
export function* perform(
  { person, minor }: Character,
  { walks, scrolls, batchMs }: Rhythm & { batchMs: number },
  start: number,
): Generator<Samples, never> {
  for (let from = start; ; from += 1000 * (walks + scrolls)) {
    const sitting = { person, take: ++lastTake };
    const motion = simulateMotion({ ...sitting, activity: "walking", start: from, seconds: walks });
    const touch = simulateTouch({
      ...sitting,
      minor,
      taps: TAPS,
      start: from + 1000 * walks,
      seconds: scrolls,
    });
    yield* cutIntoBatches({ motion, touch }, batchMs);
  }
}

export const EVERYDAY: Rhythm = { walks: 15, scrolls: 15 };
