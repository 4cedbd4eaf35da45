import { DataSetError, quote, RowError } from "./errors.js";
import { forEachRecord, type InputFile, type RowReader } from "./records.js";

/** Where each column is, by its name in lower case. */
export type Columns = ReadonlyMap<string, number>;

interface Header {
  names: string[];
  line: number;
  delimiter: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down the header may be, below a title or a logger's notes. */
const MAX_HEADER_LINE = 50;

/**
 * Streams a delimited file whose header has the `required` columns. `start` gets the columns and
 * returns what reads each row, with blank rows left out. Both may throw a {@link RowError}.
 */
export async function readTable(
  file: InputFile,
  required: readonly string[],
  start: (columns: Columns) => RowReader,
): Promise<void> {
  const { names, line: headerLine, delimiter } = await findHeader(file, required);
  const width = names.findLastIndex((name) => name !== "") + 1;
  let readRow: RowReader | undefined;
  // From the header on: the parser is ten times slower on rows of another width than its first.
  await forEachRecord(file, { delimiter, from_line: headerLine }, (cells, line) => {
    if (!readRow) {
      // A title with line breaks in quotes can make the parser start early.
      if (namesIn(cells).join() === names.join()) readRow = start(columnsOf(names));
    } else if (cells.some(isFilled)) {
      if (
        cells.length < width ||
        (cells.length > names.length && cells.slice(width).some(isFilled))
      )
        throw new RowError(`the header has ${width} cells, but this row has ${cells.length}`);
      readRow(cells, line);
    }
  });
}

/** Streams a delimited file that has no header, and these columns in this order. */
export async function readHeaderless(
  file: InputFile,
  names: readonly string[],
  start: (columns: Columns) => RowReader,
): Promise<void> {
  const readRow = start(columnsOf([...names]));
  const delimiter = await findDelimiter(file, names.length);
  await forEachRecord(file, { delimiter }, (cells, line) => {
    if (!cells.some(isFilled)) return;
    if (cells.length < names.length || cells.slice(names.length).some(isFilled)) {
      throw new RowError(`a row must be ${names.join(", ")}, but this has ${cells.length} cells`);
    }
    readRow(cells, line);
  });
}

/** Commas and spaces come last, since they may also be decimal marks and padding. */
async function findDelimiter(file: InputFile, width: number): Promise<string> {
  for (const delimiter of ["\t", ";", "|", ",", " "]) {
    let fits = false;
    await forEachRecord(file, { delimiter, to_line: MAX_HEADER_LINE }, (cells) => {
      fits ||= cells.length >= width;
    });
    if (fits) return delimiter;
  }
  return ",";
}

/** Refuses `age (months)` for `age`, which would be ignored, or else misread. */
export function refuseUnitsInNames(columns: Columns, known: readonly string[]): void {
  for (const given of columns.keys()) {
    const name = given.replace(/\s*[([].*/, "");
    if (known.includes(name) && !columns.has(name)) {
      throw new RowError(`the column ${quote(given)} must be named ${name}, with no unit`);
    }
  }
}

const namesIn = (cells: string[]) => cells.map((cell) => cell.toLowerCase());
const isFilled = (cell: string) => cell !== "";

/** The delimiter is the one that yields the required columns, so it is never a guess. */
export async function findHeader(file: InputFile, required: readonly string[]): Promise<Header> {
  let closest: { missing: readonly string[]; line?: number } = { missing: required };
  for (const delimiter of DELIMITERS) {
    let header: Header | undefined;
    await forEachRecord(file, { delimiter, to_line: MAX_HEADER_LINE }, (cells, line) => {
      const names = namesIn(cells);
      const missing = required.filter((name) => !names.includes(name));
      if (missing.length === 0) header ??= { names, line, delimiter };
      if (missing.length < closest.missing.length) closest = { missing, line };
    });
    if (header) return header;
  }
  const problem = closest.line
    ? `the header lacks ${closest.missing.join(", ")}`
    : `has no header with the columns ${required.join(", ")}`;
  throw new DataSetError(file.path, problem, closest.line);
}

function columnsOf(names: string[]): Columns {
  const repeated = names.find((name, index) => name !== "" && names.indexOf(name) !== index);
  if (repeated) throw new RowError(`the column ${quote(repeated)} appears twice`);
  return new Map(names.map((name, index) => [name, index]));
}
