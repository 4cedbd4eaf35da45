import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import type { Table } from "./tables.js";

const ROWS_PER_CHUNK = 2000;

/** Writes a signal's columns as a `.csv.gz` file. */
export async function writeTableFile(path: string, table: Table): Promise<void> {
  const columns = Object.entries(table).map(([name, values]) => ({ values, round: rounder(name) }));
  const cellsOf = (row: number) =>
    columns.map(({ values, round }) => {
      const value = values[row];
      if (typeof value === "string") return value;
      return Number.isNaN(value) ? "" : String(round(value));
    });
  function* chunks() {
    yield stringify([Object.keys(table)]);
    const { length } = columns[0].values;
    for (let first = 0; first < length; first += ROWS_PER_CHUNK) {
      const count = Math.min(ROWS_PER_CHUNK, length - first);
      yield stringify(Array.from({ length: count }, (_, row) => cellsOf(first + row)));
    }
  }
  await pipeline(chunks, createGzip(), createWriteStream(path));
}

/** Figures on the public sets depend on these digits. */
function rounder(column: string): (value: number) => number {
  if (column.includes(".")) return (value) => Number(value.toPrecision(4));
  const decimals = /^(t|down|up|x|y)$/.test(column) ? 1 : /^[agm][xyz]$/.test(column) ? 3 : 4;
  return (value) => roundHalfToEven(value, decimals);
}

/** Screens report quarter pixels, so halves are common, and rounding them all up would be a bias. */
function roundHalfToEven(value: number, decimals: number): number {
  const scaled = value * 10 ** decimals;
  const whole = Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  return whole / 10 ** decimals;
}
