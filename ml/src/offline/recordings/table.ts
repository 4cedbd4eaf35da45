import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { CsvError, type Options, parse } from "csv-parse";
import { DataSetError, quote, RowError } from "./errors.js";

/** Where each column is, by its name in lower case. */
export type Columns = ReadonlyMap<string, number>;
export type RowReader = (cells: string[], line: number) => void;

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
  file: string,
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

const namesIn = (cells: string[]) => cells.map((cell) => cell.toLowerCase());
const isFilled = (cell: string) => cell !== "";

/** The delimiter is the one that yields the required columns, so it is never a guess. */
async function findHeader(file: string, required: readonly string[]): Promise<Header> {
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
  throw new DataSetError(file, problem, closest.line);
}

function columnsOf(names: string[]): Columns {
  const repeated = names.find((name, index) => name !== "" && names.indexOf(name) !== index);
  if (repeated) throw new RowError(`the column ${quote(repeated)} appears twice`);
  return new Map(names.map((name, index) => [name, index]));
}

async function forEachRecord(file: string, options: Options, visit: RowReader): Promise<void> {
  const parser = parse({
    ...options,
    bom: true,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
  });
  // Counted here: the parser's own line numbers cost as much again as the parsing.
  let line = parser.options.from_line;
  parser.on("data", (cells: string[]) => {
    if (parser.destroyed) return;
    let lines = 1;
    for (let index = 0; index < cells.length; index++) {
      if (cells[index].includes("\n")) lines += cells[index].split("\n").length - 1;
      cells[index] = cells[index].trim();
    }
    try {
      visit(cells, line);
      line += lines;
    } catch (error) {
      parser.destroy(error as Error);
    }
  });
  const unzip = /\.gz$/i.test(file) ? [createGunzip()] : [];
  const source = createReadStream(file);
  try {
    // Any stream's error reaches the parser, which is awaited alone because it may end early.
    pipeline([source, ...unzip, parser], () => {});
    await finished(parser, { writable: false });
  } catch (error) {
    if (error instanceof RowError) throw new DataSetError(file, error.message, line);
    if (error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED") {
      throw new DataSetError(file, "opens a quote that is never closed", line);
    }
    throw new DataSetError(file, `cannot be read: ${(error as Error).message}`);
  } finally {
    source.destroy();
  }
}
