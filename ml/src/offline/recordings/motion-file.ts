import { MOTION_COLUMNS, type Motion } from "@stillme/schema";
import { DataSetError, RowError } from "./errors.js";
import { findUnitProblem } from "./motion-units.js";
import { readSampleTable, sampleColumns } from "./sample-table.js";
import { type Columns, refuseUnitsInNames } from "./table.js";

export interface MotionFile {
  motion: Motion;
  /** Each row's label in lower case, or null without the column. */
  activities: string[] | null;
}

const REQUIRED = MOTION_COLUMNS.filter(({ required }) => required).map(({ name }) => name);

/** Reads a motion file, or gives null if it has no rows. */
export async function readMotionFile(file: string): Promise<MotionFile | null> {
  const table = await readSampleTable(file, {
    time: "t",
    required: REQUIRED,
    numbers: sensorColumns,
    texts: { activity: (cell) => cell.normalize("NFKC").toLowerCase() },
  });
  if (!table) return null;
  const empty = REQUIRED.find((name) => !table.numbers.has(name));
  if (empty) throw new DataSetError(file, `${empty} is empty in every row`);
  const motion = { t: table.t, ...Object.fromEntries(sampleColumns(table)) } as Motion;
  const problem = findUnitProblem(motion);
  if (problem) throw new DataSetError(file, problem, table.line);
  return { motion, activities: table.texts.get("activity") ?? null };
}

function sensorColumns(columns: Columns): string[] {
  refuseUnitsInNames(
    columns,
    MOTION_COLUMNS.map(({ name }) => name),
  );
  return MOTION_COLUMNS.flatMap(({ name }) => {
    if (columns.has(name)) return [name];
    const sibling = [..."xyz"].map((axis) => name[0] + axis).find((other) => columns.has(other));
    if (sibling) throw new RowError(`the header has ${sibling} but lacks ${name}`);
    return [];
  });
}
