import type { ContextReadings } from "@stillme/schema";
import { isContextColumn } from "../../core/context/readings.js";
import { DataSetError, quote, RowError } from "./errors.js";
import { readSampleTable, sampleColumns } from "./sample-table.js";
import type { Columns } from "./table.js";
import { findReadingsProblem } from "./time-unit.js";

/** Reads a context file, or gives null if it has no values. */
export async function readContextFile(file: string): Promise<ContextReadings | null> {
  const table = await readSampleTable(file, { time: "t", required: [], numbers: namedColumns });
  if (!table || table.numbers.size === 0) return null;
  const problem = findReadingsProblem(table.t);
  if (problem) throw new DataSetError(file, problem, table.line);
  return { t: table.t, columns: new Map(sampleColumns(table)) };
}

function namedColumns(columns: Columns): string[] {
  const dotted = [...columns.keys()].filter((name) => name.includes("."));
  if (dotted.length === 0) throw new RowError("no column is named group.name, as light.lux is");
  const odd = dotted.find((name) => !isContextColumn(name));
  if (odd) {
    throw new RowError(`the column ${quote(odd)} must be group.name in letters, digits, _ and -`);
  }
  return dotted;
}
