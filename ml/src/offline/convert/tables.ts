import { groupBy } from "../../core/group-by.js";

/** Columns of one length, by name. NaN is a missing number. */
export type Table = Record<string, number[] | string[]>;

export function pickRows<Columns extends Table>(table: Columns, rows: number[]): Columns {
  const picked = Object.entries(table).map(([name, values]) => [name, rows.map((r) => values[r])]);
  return Object.fromEntries(picked);
}

export function whereTime<Columns extends Table & { t: number[] }>(
  table: Columns,
  keeps: (t: number) => boolean,
): Columns {
  const rows = [...table.t.keys()].filter((row) => keeps(table.t[row]));
  return pickRows(table, rows);
}

export function inTimeOrder<Columns extends Table & { t: number[] }>(table: Columns): Columns {
  const rows = [...table.t.keys()].sort((a, b) => table.t[a] - table.t[b]);
  return pickRows(table, rows);
}

/** One table for each key, from the smallest key up. `keys` has one for every row. */
export function splitBy<Columns extends Table>(table: Columns, keys: number[]) {
  return [...groupBy(keys.keys(), (row) => keys[row])]
    .sort(([a], [b]) => a - b)
    .map(([key, rows]): [number, Columns] => [key, pickRows(table, rows)]);
}

/** The rows of one or more tables that have the same columns. */
export function concat<Columns extends Table>(tables: Columns[]): Columns {
  const column = (name: string) => tables.flatMap<number | string>((table) => table[name]);
  return Object.fromEntries(Object.keys(tables[0]).map((name) => [name, column(name)])) as Columns;
}
