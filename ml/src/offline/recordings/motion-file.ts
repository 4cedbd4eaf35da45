import { MOTION_COLUMNS, type Motion } from "@stillme/schema";
import { DataSetError, RowError } from "./errors.js";
import { findUnitProblem } from "./motion-units.js";
import { numberReader } from "./numbers.js";
import { type Columns, readTable } from "./table.js";

export interface MotionFile {
  motion: Motion;
  /** Each row's label in lower case, or null without the column. */
  activities: string[] | null;
}

const REQUIRED = ["t", ...MOTION_COLUMNS.filter((c) => c.required).map((c) => c.name)];

/** Reads a motion file, or gives null if it has no rows. */
export async function readMotionFile(file: string): Promise<MotionFile | null> {
  const times: number[] = [];
  const labels: string[] = [];
  // One string for each label, and not for each row.
  const knownLabels = new Map<string, string>();
  let sensed: { name: string; index: number; values: number[] }[] = [];
  await readTable(file, REQUIRED, (columns) => {
    sensed = sensorColumns(columns).map((column) => ({ ...column, values: [] }));
    const [timeIndex = -1, labelIndex] = [columns.get("t"), columns.get("activity")];
    const readNumber = numberReader();
    return (cells) => {
      const time = readNumber(cells[timeIndex], "t");
      if (Number.isNaN(time)) throw new RowError("t is missing");
      times.push(time);
      for (const { name, index, values } of sensed) values.push(readNumber(cells[index], name));
      if (labelIndex === undefined) return;
      const label = cells[labelIndex];
      if (!knownLabels.has(label)) knownLabels.set(label, label.toLowerCase());
      labels.push(knownLabels.get(label) as string);
    };
  });
  if (times.length === 0) return null;

  const order = times.map((_, row) => row).sort((a, b) => times[a] - times[b]);
  const inOrder = <Value>(values: Value[]) => order.map((row) => values[row]);
  const motion = Object.fromEntries([
    ["t", new Float64Array(inOrder(times))],
    ...sensed
      // A column with no value at all is a sensor that the device lacks.
      .filter(({ name, values }) => REQUIRED.includes(name) || !values.every(Number.isNaN))
      .map(({ name, values }) => [name, new Float32Array(inOrder(values))]),
  ]) as Motion;
  const problem = findUnitProblem(motion);
  if (problem) throw new DataSetError(file, problem);
  return { motion, activities: labels.length > 0 ? inOrder(labels) : null };
}

function sensorColumns(columns: Columns): { name: string; index: number }[] {
  return MOTION_COLUMNS.flatMap(({ name }) => {
    const index = columns.get(name);
    if (index !== undefined) return [{ name, index }];
    const sibling = [..."xyz"].map((axis) => name[0] + axis).find((other) => columns.has(other));
    if (sibling) throw new RowError(`the header has ${sibling} but lacks ${name}`);
    return [];
  });
}
