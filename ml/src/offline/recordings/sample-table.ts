import { RowError } from "./errors.js";
import { groupingWatch, type NumberReader, numberReader } from "./numbers.js";
import { onDisk } from "./records.js";
import { type Columns, readTable, refuseUnitsInNames } from "./table.js";

export interface SampleTable {
  /** Of the first row, where a fault of a whole column begins. */
  line: number;
  t: Float64Array;
  /** By name, without those that have no value at all: they are sensors that the device lacks. */
  numbers: Map<string, Float64Array>;
  /** Of the text columns that the file has. */
  texts: Map<string, string[]>;
}

export interface SampleTableFormat {
  /** The column with each row's time. */
  time: string;
  required: readonly string[];
  /** The columns of numbers, out of a header's. It may throw a {@link RowError}. */
  numbers(columns: Columns): readonly string[];
  /** For each column of text, what a cell means. It may throw a {@link RowError}. */
  texts?: Record<string, (cell: string) => string>;
}

/** Reads one signal's file into columns in time order, or gives null if it has no rows. */
export async function readSampleTable(
  file: string,
  format: SampleTableFormat,
): Promise<SampleTable | null> {
  const times: number[] = [];
  const numbers = new Map<string, number[]>();
  const texts = new Map<string, string[]>();
  const grouping = groupingWatch();
  let [firstLine, currentLine] = [0, 0];
  await readTable(onDisk(file), [format.time, ...format.required], (columns) => {
    const readPlain = numberReader();
    const readNumber: NumberReader = (cell, column) => {
      grouping.see(cell, column, currentLine);
      return readPlain(cell, column);
    };
    const readerOf = <Value>(name: string, into: Map<string, Value[]>, read: Reader<Value>) => {
      const [index, values] = [columns.get(name), [] as Value[]];
      if (index === undefined) {
        refuseUnitsInNames(columns, [name]);
        return [];
      }
      into.set(name, values);
      return [(cells: string[]) => values.push(read(cells[index], name))];
    };
    const readers = [
      ...format.numbers(columns).flatMap((name) => readerOf(name, numbers, readNumber)),
      ...Object.entries(format.texts ?? {}).flatMap(([name, read]) =>
        readerOf(name, texts, oncePerCell(read)),
      ),
    ];
    const timeIndex = columns.get(format.time) ?? -1;
    return (cells, line) => {
      firstLine ||= line;
      currentLine = line;
      const time = readNumber(cells[timeIndex], format.time);
      if (Number.isNaN(time)) throw new RowError(`${format.time} is missing`);
      times.push(time);
      for (const read of readers) read(cells);
    };
  });
  if (times.length === 0) return null;
  grouping.finish(file);

  const order = times.map((_, row) => row).sort((a, b) => times[a] - times[b]);
  const inOrder = <Value>(values: Value[]) => order.map((row) => values[row]);
  const filled = [...numbers].filter(([, values]) => !values.every(Number.isNaN));
  return {
    line: firstLine,
    t: new Float64Array(inOrder(times)),
    numbers: new Map(filled.map(([name, values]) => [name, new Float64Array(inOrder(values))])),
    texts: new Map([...texts].map(([name, values]) => [name, inOrder(values)])),
  };
}

/** The named columns that a table has, as samples hold them. */
export function sampleColumns(
  { numbers }: SampleTable,
  names: Iterable<string> = numbers.keys(),
): [string, Float32Array][] {
  return [...names].flatMap((name) => {
    const values = numbers.get(name);
    return values ? [[name, new Float32Array(values)]] : [];
  });
}

type Reader<Value> = (cell: string, column: string) => Value;

/** One string for each label, and not for each row. */
function oncePerCell(read: (cell: string) => string): Reader<string> {
  const known = new Map<string, string>();
  return (cell) => {
    if (!known.has(cell)) known.set(cell, read(cell));
    return known.get(cell) as string;
  };
}
