import { buildSharedSpace, MAX_COHORT, standard, trainModels } from "@stillme/ml/core";
import { simulateMotion } from "@stillme/ml/offline";
import { cutIntoBatches, type Motion, packSamples } from "@stillme/schema";

// Each exported function is a task of a thread pool.

export const BATCH_MS = 2_560;
const BATCH_SAMPLES = 150;
const ENROLLMENT_BATCHES = 25;
const WALK_BATCHES = 8;

export interface Person {
  shared: Uint8Array;
  solo: Uint8Array;
  /** A later walk than the one that the models learned from, as packed batches. */
  walk: Uint8Array[];
}

export function trainSpace(): Promise<Uint8Array> {
  const cohort = Array.from(walkersFrom(0, MAX_COHORT), ({ owner }) => owner);
  return buildSharedSpace(standard, cohort);
}

export async function trainPeople({
  first,
  count,
  space,
}: {
  first: number;
  count: number;
  space: Uint8Array;
}) {
  const trained: Person[] = [];
  for (const { person, owner } of walkersFrom(first, count)) {
    const owners = [owner];
    const [shared] = await trainModels(standard, owners, space);
    const [solo] = await trainModels(standard, owners, null);
    const batches = cutIntoBatches({ motion: walkOf(person, WALK_BATCHES, 1) }, BATCH_MS);
    trained.push({ shared: shared.bytes, solo: solo.bytes, walk: [...batches].map(packSamples) });
  }
  return trained;
}

/** Passes over the few who walk so gently that some of their windows count as still. */
function* walkersFrom(first: number, count: number) {
  for (let person = first, found = 0; found < count; person++) {
    const { units } = standard.extract({ motion: walkOf(person, ENROLLMENT_BATCHES, 0) });
    if (units.some(({ context }) => context !== "moving")) continue;
    found++;
    yield { person, owner: { id: String(person), units } };
  }
}

/** With a magnetometer that sways with the phone, so that a sample has nine values. */
function walkOf(person: number, batches: number, take: number): Motion {
  const seconds = (batches * BATCH_MS) / 1000;
  const rateHz = (1000 * BATCH_SAMPLES) / BATCH_MS;
  const motion = simulateMotion({ person, activity: "walking", seconds, rateHz, take });
  const [mx, my, mz] = [motion.ay, motion.az, motion.ax].map((axis) => axis.map((a) => 20 + 2 * a));
  return { ...motion, t: motion.t.map(Math.round), mx, my, mz };
}
