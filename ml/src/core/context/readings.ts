import type { Samples } from "@stillme/schema";
import type { Unit } from "../family.js";
import { rowsInTimeOrder } from "../motion/resampler.js";

/** The surroundings at one moment. Devices differ, so it names the columns that it has. */
export interface Reading extends Unit {
  columns: string[];
  features: Float32Array;
}

export interface ReadingState {
  lastTime: number;
}

export const MAX_COLUMNS = 96;
const COLUMN_NAME = /^[a-z][\w-]{0,31}\.[\w.-]{1,64}$/i;
const MAX_READINGS_PER_BATCH = 64;
const MIN_GAP_MS = 1000;
/** Readings in quicker succession than this share their evidence. */
const INDEPENDENT_MS = 60_000;

export function newReadingState(): ReadingState {
  return { lastTime: -Infinity };
}

export function isContextColumn(name: string): boolean {
  return COLUMN_NAME.test(name);
}

/** `light` for `light.lux`. */
export function groupOf(column: string): string {
  return column.slice(0, column.indexOf("."));
}

/** The units of a batch's readings. It updates the state. */
export function cutReadings({ context }: Samples, state: ReadingState): Reading[] {
  if (!context) return [];
  const named = [...context.columns]
    .filter(([name]) => isContextColumn(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, MAX_COLUMNS);
  const readings: Reading[] = [];
  for (const row of rowsInTimeOrder(context.t)) {
    const time = context.t[row];
    if (readings.length === MAX_READINGS_PER_BATCH) break;
    if (time < state.lastTime + MIN_GAP_MS) continue;
    const filled = named.filter(([, values]) => Number.isFinite(values[row]));
    if (filled.length === 0) continue;
    readings.push({
      signal: "context",
      context: "surroundings",
      start: time,
      end: time,
      amount: 1,
      novelty: Math.min(1, (time - state.lastTime) / INDEPENDENT_MS),
      columns: filled.map(([name]) => name),
      features: new Float32Array(filled.map(([, values]) => values[row])),
    });
    state.lastTime = time;
  }
  return readings;
}
