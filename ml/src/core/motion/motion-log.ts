import { firstRowFrom, type Motion } from "@stillme/schema";
import { AXES, areReadings, rowsInTimeOrder } from "./resampler.js";

/** Recent motion as it was sensed, at any rate, to look up around a stroke or a key. */
export interface MotionLog {
  t: Float64Array;
  /** {@link AXES} values a row, where NaN marks a missing gyroscope. */
  values: Float32Array;
}

export const EMPTY_LOG: MotionLog = { t: new Float64Array(), values: new Float32Array() };

/** Adds the first sample of every `stepMs`, which bounds the log at any rate. */
export function extendLog(log: MotionLog, motion: Motion | undefined, stepMs: number): MotionLog {
  if (!motion) return log;
  const { ax, ay, az, gx, gy, gz } = motion;
  let lastStep = Math.floor((log.t.at(-1) ?? -Infinity) / stepMs);
  const rows = rowsInTimeOrder(motion.t).filter((row) => {
    const step = Math.floor(motion.t[row] / stepMs);
    if (step <= lastStep || !areReadings(ax[row], ay[row], az[row])) return false;
    lastStep = step;
    return true;
  });
  const t = new Float64Array(log.t.length + rows.length);
  const values = new Float32Array(AXES * t.length).fill(Number.NaN);
  t.set(log.t);
  values.set(log.values);
  let next = log.t.length;
  for (const row of rows) {
    const at = AXES * next;
    t[next++] = motion.t[row];
    values[at] = ax[row];
    values[at + 1] = ay[row];
    values[at + 2] = az[row];
    if (!gx || !gy || !gz || !areReadings(gx[row], gy[row], gz[row])) continue;
    values[at + 3] = gx[row];
    values[at + 4] = gy[row];
    values[at + 5] = gz[row];
  }
  return { t, values };
}

/** The rows from `start` up to but not including `end`, as views. */
export function logBetween({ t, values }: MotionLog, start: number, end = Infinity): MotionLog {
  const [from, to] = [firstRowFrom(t, start), firstRowFrom(t, end)];
  return { t: t.subarray(from, to), values: values.subarray(AXES * from, AXES * to) };
}

export function axisOf({ t, values }: MotionLog, axis: number): Float32Array {
  const column = new Float32Array(t.length);
  for (let row = 0; row < t.length; row++) column[row] = values[AXES * row + axis];
  return column;
}
