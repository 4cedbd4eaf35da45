import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SIGNALS } from "@stillme/schema";
import { stringify } from "csv-stringify/sync";
import type { RecordingInfo } from "../recordings/data-set.js";
import { DataSetError, quote } from "../recordings/errors.js";
import { requireEmptyFolder } from "../recordings/files.js";
import { surveyKeyboard } from "../recordings/keyboard.js";
import { readRecording } from "../recordings/recording.js";
import type { ConvertedRecording, Format } from "./format.js";
import { bioident } from "./formats/bioident.js";
import { extrasensory } from "./formats/extrasensory.js";
import { hapt } from "./formats/hapt.js";
import { hmog } from "./formats/hmog.js";
import { kids } from "./formats/kids.js";
import { mobikey } from "./formats/mobikey.js";
import { motionsense } from "./formats/motionsense.js";
import { phyphox } from "./formats/phyphox.js";
import { sensorLogger } from "./formats/sensor-logger.js";
import { wisdm } from "./formats/wisdm.js";
import type { FormatName } from "./names.js";
import { openSource } from "./source.js";
import { writeTableFile } from "./table-file.js";

const FORMATS: Record<FormatName, Format> = {
  hapt,
  motionsense,
  wisdm,
  kids,
  bioident,
  "mobikey-easy": mobikey("easy"),
  "mobikey-strong": mobikey("strong"),
  extrasensory,
  hmog,
  "sensor-logger": sensorLogger,
  phyphox,
};

export interface Conversion {
  people: number;
  recordings: number;
  /** What was left out, and why. */
  warnings: string[];
}

/** Writes a source as a data set into a new or empty folder, which a failure leaves empty. */
export async function convert(
  format: FormatName,
  sourcePath: string,
  dir: string,
  onProgress?: (message: string) => void,
): Promise<Conversion> {
  await requireEmptyFolder(dir);
  const source = await openSource(sourcePath);
  try {
    const warnings: string[] = [];
    const recordings = FORMATS[format](source, (warning) => warnings.push(warning));
    const manifest = await writeRecordings(dir, recordings, onProgress);
    if (manifest.length === 0) {
      throw new DataSetError(source.path, [`has no ${format} recordings`, ...warnings].join("; "));
    }
    // Written last, so that an interrupted run leaves nothing that reads as a data set.
    await writeFile(join(dir, "recordings.csv"), stringify(manifest, { header: true }));
    const people = new Set(manifest.map(({ person }) => person)).size;
    return { people, recordings: manifest.length, warnings };
  } catch (error) {
    for (const name of await readdir(dir)) await rm(join(dir, name), { recursive: true });
    throw error;
  } finally {
    await source.close();
  }
}

async function writeRecordings(
  dir: string,
  recordings: AsyncIterable<ConvertedRecording>,
  onProgress?: (message: string) => void,
) {
  const manifest: ({ person: string } & Record<string, unknown>)[] = [];
  const sources = new Map<string, string>();
  for await (const recording of recordings) {
    const { from, person, name, role, device, screen, age } = recording;
    const folder = join(person, name);
    const earlier = sources.get(folder);
    if (earlier) throw new DataSetError(from, `is ${quote(folder)}, as ${earlier} is; keep one`);
    sources.set(folder, from);
    if (manifest.at(-1)?.person !== person) onProgress?.(`Converting ${person}`);
    await writeRecording(join(dir, folder), recording);
    const size = { screen_width: screen?.width, screen_height: screen?.height };
    manifest.push({ person, recording: name, role, device, ...size, age });
  }
  return manifest;
}

/** Writes a recording's files and reads them back, so that a fault is told of its source. */
async function writeRecording(folder: string, recording: ConvertedRecording): Promise<void> {
  await mkdir(folder, { recursive: true });
  const files: RecordingInfo["files"] = {};
  for (const signal of SIGNALS) {
    const table = recording.tables[signal];
    if (!table) continue;
    files[signal] = join(folder, `${signal}.csv.gz`);
    await writeTableFile(files[signal], table);
  }
  const screen = recording.screen ?? null;
  await readRecording({ files, screen, keyboard: () => surveyKeyboard([]) }).catch((error) => {
    if (!(error instanceof DataSetError)) throw error;
    throw new DataSetError(recording.from, `as converted, ${error.problem}`);
  });
}
