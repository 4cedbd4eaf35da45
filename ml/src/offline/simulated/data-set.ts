import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { MOTION_COLUMNS, type Motion } from "@stillme/schema";
import { stringify } from "csv-stringify/sync";
import { simulateMotion } from "./motion.js";

const RECORDINGS = [
  { recording: "walk-1", role: "enroll", activity: "walking", seconds: 60 },
  { recording: "sit-1", role: "enroll", activity: "sitting", seconds: 45 },
  { recording: "walk-2", role: "enroll", activity: "walking", seconds: 60 },
  { recording: "sit-2", role: "enroll", activity: "sitting", seconds: 45 },
  { recording: "walk-3", role: "test", activity: "walking", seconds: 60 },
  { recording: "sit-3", role: "test", activity: "sitting", seconds: 40 },
  { recording: "walk-4", role: "test", activity: "walking", seconds: 40 },
] as const;

/** Keeps the people of one seed apart from those of the next. */
const PEOPLE_PER_SEED = 1_000_000;

export interface SimulatedDataSet {
  people: number;
  recordings: number;
  seconds: number;
}

/** Writes a data set of simulated people into a new or empty folder. */
export async function writeSimulatedDataSet(
  dir: string,
  { people, seed = 0, onProgress }: { people: number; seed?: number; onProgress?(m: string): void },
): Promise<SimulatedDataSet> {
  await requireEmptyFolder(dir);
  const manifest = [];
  for (let number = 1; number <= people; number++) {
    const id = `simulated-${String(number).padStart(Math.max(2, String(people).length), "0")}`;
    const person = seed * PEOPLE_PER_SEED + number;
    for (const [take, { recording, role, activity, seconds }] of RECORDINGS.entries()) {
      const motion = simulateMotion({ person, activity, seconds, take });
      await mkdir(join(dir, id, recording), { recursive: true });
      await writeFile(join(dir, id, recording, "motion.csv"), motionCsv(motion, activity));
      manifest.push({ person: id, recording, role, device: "simulated" });
    }
    if (number % 10 === 0) onProgress?.(`Simulated ${number} of ${people} people`);
  }
  // Written last, so that an interrupted run leaves nothing that reads as a data set.
  await writeFile(join(dir, "recordings.csv"), stringify(manifest, { header: true }));
  const secondsEach = RECORDINGS.reduce((sum, { seconds }) => sum + seconds, 0);
  return { people, recordings: manifest.length, seconds: people * secondsEach };
}

async function requireEmptyFolder(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EEXIST" ? new Error(`${dir} is a file; give a new folder`) : error;
  });
  if ((await readdir(dir)).length > 0) throw new Error(`${dir} is not empty; give a new folder`);
}

function motionCsv(motion: Motion, activity: string): string {
  const names = MOTION_COLUMNS.map(({ name }) => name).filter((name) => motion[name]);
  const rows = Array.from(motion.t, (t, row) => [
    t,
    ...names.map((name) => motion[name]?.[row].toFixed(3)),
    activity,
  ]);
  return stringify([["t", ...names, "activity"], ...rows]);
}
