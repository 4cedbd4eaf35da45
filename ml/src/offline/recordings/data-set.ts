import { join } from "node:path";
import { SIGNALS, type Signal } from "@stillme/schema";
import { DataSetError, quote } from "./errors.js";
import { findTables } from "./files.js";
import { type Keyboard, surveyKeyboard } from "./keyboard.js";
import { type ManifestRow, type Role, readManifest } from "./manifest.js";

export interface RecordingInfo extends Omit<ManifestRow, "line"> {
  role: Role;
  /** The path of each signal's file. */
  files: Partial<Record<Signal, string>>;
  /** Surveyed on first use, from the keys of all recordings with this size of screen. */
  keyboard(): Promise<Keyboard>;
}

export interface RecordedPerson {
  id: string;
  /** In the order of `recordings.csv`. */
  recordings: RecordingInfo[];
}

export interface DataSet {
  /** Sorted by id, as strings. */
  people: RecordedPerson[];
}

/** Reads `recordings.csv` and finds each recording's files. `readRecording` reads the samples. */
export async function openDataSet(dir: string): Promise<DataSet> {
  const tables = await findTables(dir, ["recordings"]);
  if (!tables) throw new DataSetError(dir, "is not a folder");
  const manifest = tables.recordings;
  if (!manifest) throw new DataSetError(dir, "is not a data set: it has no recordings.csv");

  const rowsByPerson = new Map<string, ManifestRow[]>();
  for (const row of await readManifest(manifest)) {
    rowsByPerson.set(row.person, [...(rowsByPerson.get(row.person) ?? []), row]);
  }
  if (rowsByPerson.size === 0) throw new DataSetError(manifest, "lists no recordings");

  const people: RecordedPerson[] = [];
  const keyboardOf = keyboardSurveys(people);
  for (const [id, rows] of rowsByPerson) {
    const recordings: RecordingInfo[] = [];
    for (const [index, { line, ...row }] of rows.entries()) {
      const files = await findTables(join(dir, id, row.name), SIGNALS);
      if (!files || Object.keys(files).length === 0) {
        const problem = files ? `has no ${SIGNALS.join(".csv, ")}.csv` : "is missing";
        throw new DataSetError(
          manifest,
          `the folder ${quote(join(id, row.name))} ${problem}`,
          line,
        );
      }
      const role = row.role ?? (index < rows.length / 2 ? "enroll" : "test");
      recordings.push({ ...row, role, files, keyboard: () => keyboardOf(row) });
    }
    people.push({ id, recordings });
  }
  return { people: people.sort((a, b) => (a.id < b.id ? -1 : 1)) };
}

function keyboardSurveys(people: readonly RecordedPerson[]) {
  const surveys = new Map<string, Promise<Keyboard>>();
  const sizeOf = ({ screen }: Pick<ManifestRow, "screen">) => JSON.stringify(screen);
  const filesWith = (size: string) =>
    people
      .flatMap(({ recordings }) => recordings)
      .filter((recording) => sizeOf(recording) === size)
      .flatMap(({ person, files }) => (files.keys ? [{ person, file: files.keys }] : []));
  return (row: Pick<ManifestRow, "screen">) => {
    const survey = surveys.get(sizeOf(row)) ?? surveyKeyboard(filesWith(sizeOf(row)));
    surveys.set(sizeOf(row), survey);
    return survey;
  };
}
