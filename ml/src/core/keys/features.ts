import type { KeyEntry } from "@stillme/schema";
import { meanAndSpread, quantiles } from "../math/summaries.js";
import { logBetween, type MotionLog } from "../motion/motion-log.js";
import { AXES } from "../motion/resampler.js";

/** A value for each key or each pair of keys, with NaN where the client gave none. */
export type KeyColumns = ReturnType<typeof keyColumns>;

/** Motion older than this does not give the tilt at a key. */
const TILT_AGE_MS = 1000;
/** Under the 0.1 ms to which times are rounded, so that a sample taken with the key counts. */
const SAME_TIME_MS = 0.01;
const SHARES = [0.1, 0.25, 0.5, 0.75, 0.9];

/** The columns of some of an entry's keys, which are given in time order. */
export function keyColumns(entry: KeyEntry, rows: number[], log: MotionLog) {
  const column = (values?: Float32Array) => rows.map((row) => values?.[row] ?? Number.NaN);
  const times = rows.map((row) => entry.t[row]);
  const holds = column(entry.hold);
  const gaps = times.slice(1).map((time, key) => time - times[key]);
  const logTime = (ms: number) => Math.log(ms + 10);
  const tilts = times.map((time) => {
    const { values } = logBetween(log, time - TILT_AGE_MS, time + SAME_TIME_MS);
    return values.subarray(-AXES);
  });
  return {
    timing: [
      holds.map(logTime),
      gaps.map(logTime),
      gaps.map((gap, key) => Math.asinh((gap - holds[key]) / 100)),
    ],
    contact: [entry.pressure, entry.size, entry.offsetX, entry.offsetY].map(column),
    tilt: [0, 1, 2].map((axis) => tilts.map((reading) => reading[axis] ?? Number.NaN)),
  };
}

/** What does not depend on the text: the distribution of each column. */
export function summaryFeatures({ timing, contact, tilt }: KeyColumns): number[] {
  const jitter = (column: number[]) =>
    meanAndSpread(column.slice(1).map((value, key) => Math.abs(value - column[key])))[0];
  return [
    ...timing.flatMap((column) => [...meanAndSpread(column), ...quantiles(column, SHARES)]),
    ...contact.flatMap(meanAndSpread),
    ...tilt.flatMap((column) => {
      const [level, width] = meanAndSpread(column);
      return [level, Math.log(width + 0.01), Math.log(jitter(column) + 0.01)];
    }),
  ];
}

/** For a text that is the same every time: each key's own values as well. */
export function fixedTextFeatures(columns: KeyColumns): number[] {
  return [...summaryFeatures(columns), ...columns.timing.flat(), ...columns.contact.flat()];
}
