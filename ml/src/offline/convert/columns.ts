import { quote, RowError } from "../recordings/errors.js";
import { type NumberReader, numberReader } from "../recordings/numbers.js";
import type { InputFile } from "../recordings/records.js";
import { type Columns, readHeaderless, readTable } from "../recordings/table.js";

/** A column of a source's file, by its name in lower case, and what a cell of it means. */
export interface Column<Value> {
  name: string;
  read(cell: string, readNumber: NumberReader): Value;
}

/** A measurement, which is NaN where it is missing. */
export function measured(name: string): Column<number> {
  return { name, read: (cell, readNumber) => readNumber(cell, name) };
}

/** A number that no row may lack, such as a time or an id. */
export function required(name: string): Column<number> {
  return {
    name,
    read(cell, readNumber) {
      const value = readNumber(cell, name);
      if (Number.isNaN(value)) throw new RowError(`${name} is missing`);
      return value;
    },
  };
}

export function text(name: string): Column<string> {
  return { name, read: (cell) => cell };
}

/** A number that stands for one of a few words. */
export function coded(name: string, words: Record<number, string>): Column<string> {
  return {
    name,
    read(cell, readNumber) {
      const word = words[readNumber(cell, name)];
      if (word !== undefined) return word;
      const known = Object.keys(words).join(", ");
      throw new RowError(`${name} is ${quote(cell)}, but must be one of ${known}`);
    },
  };
}

type Read<Wanted> = {
  [Key in keyof Wanted]: Wanted[Key] extends Column<infer Value> ? Value[] : never;
};

/** Streams the wanted columns out of a file. One with no header needs its `layout`. */
export async function readColumns<Wanted extends Record<string, Column<unknown>>>(
  file: InputFile,
  wanted: Wanted,
  layout?: readonly string[],
): Promise<Read<Wanted>> {
  const readers = Object.entries(wanted).map(([key, column]) => ({
    key,
    ...column,
    values: [] as unknown[],
  }));
  const readNumber = numberReader();
  const start = (columns: Columns) => {
    const indexes = readers.map(({ name }) => columns.get(name) ?? -1);
    return (cells: string[]) => {
      for (const [i, { read, values }] of readers.entries()) {
        values.push(read(cells[indexes[i]], readNumber));
      }
    };
  };
  const names = readers.map(({ name }) => name);
  await (layout ? readHeaderless(file, layout, start) : readTable(file, names, start));
  return Object.fromEntries(readers.map(({ key, values }) => [key, values])) as Read<Wanted>;
}
