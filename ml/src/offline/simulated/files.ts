import { type KeyEntry, type Samples, type Touch, TouchPhase } from "@stillme/schema";
import { stringify } from "csv-stringify/sync";

type Table = Record<string, ArrayLike<number | string>>;

/** The text of each signal's file, by the file's name. */
export function filesOf({ motion, touch, keys, context }: Samples, activity: string) {
  const tables: Record<string, Table | undefined> = {
    motion: motion && { ...motion, activity: Array.from(motion.t, () => activity) },
    touch: touch && touchTable(touch),
    keys: keys && keysTable(keys),
    context: context && { t: context.t, ...Object.fromEntries(context.columns) },
  };
  return Object.entries(tables).flatMap(([signal, table]) =>
    table ? [{ name: `${signal}.csv`, text: toCsv(table) }] : [],
  );
}

function touchTable({
  t,
  pointer,
  phase,
  x = NONE,
  y = NONE,
  pressure = NONE,
  size = NONE,
}: Touch) {
  const names = Object.keys(TouchPhase);
  return { t, pointer, phase: Array.from(phase, (code) => names[code]), x, y, pressure, size };
}

function keysTable(entries: KeyEntry[]): Table {
  const column = (read: (entry: KeyEntry, key: number, index: number) => number | string) =>
    entries.flatMap((entry, index) => Array.from(entry.t, (_, key) => read(entry, key, index)));
  return {
    entry: column((_entry, _key, index) => index),
    field: column(({ field }) => field),
    fixed: column(({ fixed }) => String(fixed)),
    down: column(({ t }, key) => t[key]),
    up: column(({ t, hold = NONE }, key) => t[key] + hold[key]),
    pressure: column(({ pressure = NONE }, key) => pressure[key]),
    size: column(({ size = NONE }, key) => size[key]),
  };
}

const NONE = new Float32Array();

function toCsv(table: Table): string {
  const columns = Object.values(table);
  const cell = (value: number | string) =>
    typeof value === "string" ? value : Number.isFinite(value) ? Number(value.toFixed(3)) : "";
  const rows = Array.from(columns[0], (_, row) => columns.map((values) => cell(values[row])));
  return stringify([Object.keys(table), ...rows]);
}
