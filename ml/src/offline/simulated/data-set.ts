import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Samples } from "@stillme/schema";
import { stringify } from "csv-stringify/sync";
import { requireEmptyFolder } from "../recordings/files.js";
import { simulateContext } from "./context.js";
import { filesOf } from "./files.js";
import { simulateMotion } from "./motion.js";
import { SIMULATED_SCREEN, simulateTouch } from "./touch.js";
import { simulateTyping } from "./typing.js";

const RECORDINGS = [
  { recording: "walk-1", role: "enroll", activity: "walking", seconds: 60 },
  { recording: "sit-1", role: "enroll", activity: "sitting", seconds: 45 },
  { recording: "walk-2", role: "enroll", activity: "walking", seconds: 60 },
  { recording: "sit-2", role: "enroll", activity: "sitting", seconds: 45 },
  { recording: "walk-3", role: "test", activity: "walking", seconds: 60 },
  { recording: "sit-3", role: "test", activity: "sitting", seconds: 40 },
  { recording: "walk-4", role: "test", activity: "walking", seconds: 40 },
] as const;

const DEVICE = {
  device: "simulated",
  screen_width: SIMULATED_SCREEN.screenWidth,
  screen_height: SIMULATED_SCREEN.screenHeight,
};
const READING_MS = 2000;
/** Of each kind, in each sitting: passwords first, and messages from this time on. */
const [ENTRIES, MESSAGES_FROM_MS] = [5, 15_000];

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
    for (const [take, { recording, role, activity }] of RECORDINGS.entries()) {
      await mkdir(join(dir, id, recording), { recursive: true });
      for (const { name, text } of filesOf(simulateSitting(person, take), activity)) {
        await writeFile(join(dir, id, recording, name), text);
      }
      manifest.push({ person: id, recording, role, ...DEVICE });
    }
    if (number % 10 === 0) onProgress?.(`Simulated ${number} of ${people} people`);
  }
  // Written last, so that an interrupted run leaves nothing that reads as a data set.
  await writeFile(join(dir, "recordings.csv"), stringify(manifest, { header: true }));
  const secondsEach = RECORDINGS.reduce((sum, { seconds }) => sum + seconds, 0);
  return { people, recordings: manifest.length, seconds: people * secondsEach };
}

/** People walk with the phone in a pocket, and sit down to touch and type. */
function simulateSitting(person: number, take: number): Samples {
  const { activity, seconds } = RECORDINGS[take];
  const sitting = { person, take };
  const motion = simulateMotion({ ...sitting, activity, seconds });
  const readings = Math.floor((1000 * seconds) / READING_MS);
  const context = simulateContext({ ...sitting, readings, everyMs: READING_MS });
  if (activity === "walking") return { motion, context };
  const keys = [
    ...simulateTyping({ ...sitting, text: "password", entries: ENTRIES }),
    ...simulateTyping({ ...sitting, text: "message", entries: ENTRIES, start: MESSAGES_FROM_MS }),
  ];
  return { motion, touch: simulateTouch({ ...sitting, seconds }), keys, context };
}
