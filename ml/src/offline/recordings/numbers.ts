import { quote, RowError } from "./errors.js";

const NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
/** How spreadsheets, R and pandas write a missing value. */
const MISSING = /^(?:|nan|na|#?n\/a|null)$/i;

/** Reads a cell as a finite number, or as NaN if the value is missing. */
export type NumberReader = (cell: string, column: string) => number;

/**
 * A reader for one file, which may use decimal points or decimal commas. It refuses a mix, where
 * one of the two must be grouping thousands.
 */
export function numberReader(): NumberReader {
  let first: { mark: string; cell: string } | undefined;
  return (cell, column) => {
    const text = cell.startsWith("−") ? `-${cell.slice(1)}` : cell;
    if (!NUMBER.test(text)) {
      if (MISSING.test(text)) return Number.NaN;
      throw new RowError(`${column} is ${quote(cell)}, which is not a plain number`);
    }
    const mark = text.includes(".") ? "." : text.includes(",") ? "," : null;
    if (mark) {
      first ??= { mark, cell };
      if (mark !== first.mark) {
        throw new RowError(
          `${column} is ${quote(cell)}, but the file also has ${quote(first.cell)}; ` +
            "use one decimal mark and no thousands separator",
        );
      }
    }
    const value = Number(mark === "," ? text.replace(",", ".") : text);
    if (!Number.isFinite(value)) throw new RowError(`${column} is ${quote(cell)}, too large`);
    return value;
  };
}
