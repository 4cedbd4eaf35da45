import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { CsvError, type Options, parse } from "csv-parse";
import { DataSetError, RowError } from "./errors.js";

/** A file on disk or in an archive. */
export interface InputFile {
  /** As messages name it. */
  path: string;
  open(): Promise<Readable>;
}

export type RowReader = (cells: string[], line: number) => void;

export function onDisk(path: string): InputFile {
  return { path, open: async () => createReadStream(path) };
}

/** Streams a file's rows with their cells trimmed. `visit` may throw a {@link RowError}. */
export async function forEachRecord(
  file: InputFile,
  options: Options,
  visit: RowReader,
): Promise<void> {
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
  const unzip = /\.gz$/i.test(file.path) ? [createGunzip()] : [];
  let source: Readable | undefined;
  try {
    source = await file.open();
    // Any stream's error reaches the parser, which is awaited alone because it may end early.
    pipeline([source, ...unzip, parser], () => {});
    await finished(parser, { writable: false });
  } catch (error) {
    if (error instanceof RowError) throw new DataSetError(file.path, error.message, line);
    if (error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED") {
      throw new DataSetError(file.path, "opens a quote that is never closed", line);
    }
    throw new DataSetError(file.path, `cannot be read: ${(error as Error).message}`);
  } finally {
    source?.destroy();
  }
}
