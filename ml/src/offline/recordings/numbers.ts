import { DataSetError, quote, RowError } from "./errors.js";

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

/** 1,080 and 1.080 are a thousand and eighty to some, and about one to others. */
export function mayGroupThousands(cell: string): boolean {
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
}

export function groupingProblem(cell: string, column: string): string {
  return `${column} is ${quote(cell)}, which may group thousands; use no thousands separator`;
}

/**
 * Watches a file's numbers for separators that would read as decimal marks: no number has plain
 * decimals, and a column has both 980 and 1,020.
 */
export function groupingWatch() {
  const withHundreds = new Set<string>();
  const suspects = new Map<string, { problem: string; line: number }>();
  let hasDecimals = false;
  return {
    see(cell: string, column: string, line: number): void {
      if (hasDecimals) return;
      if (mayGroupThousands(cell)) {
        if (suspects.has(column)) return;
        suspects.set(column, { problem: groupingProblem(cell, column), line });
      } else if (/^-?\d{3}$/.test(cell)) withHundreds.add(column);
      else hasDecimals = /[.,]/.test(cell);
    },
    finish(file: string): void {
      for (const [column, { problem, line }] of hasDecimals ? [] : suspects) {
        if (withHundreds.has(column)) throw new DataSetError(file, problem, line);
      }
    },
  };
}
