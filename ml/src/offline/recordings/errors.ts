/** A fault in a user's files, as one line that says where it is. */
export class DataSetError extends Error {
  override name = "DataSetError";

  constructor(
    file: string,
    readonly problem: string,
    line?: number,
  ) {
    super(`${file}${line === undefined ? "" : `, line ${line}`}: ${problem}`);
  }
}

/** A fault in one row. The table's reader adds the file and the line. */
export class RowError extends Error {}

const MAX_QUOTED_LENGTH = 60;

/** A user's text, made fit for a message of one line. */
export function quote(text: string): string {
  const cut = text.length > MAX_QUOTED_LENGTH;
  return JSON.stringify(cut ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}

/** Refuses text in which bytes of another encoding were replaced, since unlike names then match. */
export function requireDecoded(cell: string, column: string): void {
  if (cell.includes("\uFFFD")) {
    throw new RowError(`${column} is ${quote(cell)}; save the file as UTF-8`);
  }
}
