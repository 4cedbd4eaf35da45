import type { Motion } from "@stillme/schema";

export const PERIOD_MS = 20;
/** A frame is ax, ay, az, gx, gy, gz, where NaN marks a missing gyroscope. */
export const AXES = 6;

/** Samples further apart than this, which is 5 Hz, are not joined. */
const MAX_GAP_MS = 200;
/** Samples closer than this count as repeats, which bounds the state at any rate. */
const MIN_GAP_MS = 1;
/** No phone reads this much in m/s² or rad/s, so a larger value counts as missing. */
const MAX_READING = 1000;

interface Reading {
  time: number;
  values: number[];
}

export interface ResamplerState {
  lastTime: number;
  /** The time of the next frame. */
  nextTime: number;
  /** The readings that frames to come still need. */
  recent: Reading[];
  /** The last whole reading of the gyroscope, which stands in for missing ones for a moment. */
  gyroscope: Reading | null;
}

export function newResamplerState(): ResamplerState {
  return { lastTime: -Infinity, nextTime: 0, recent: [], gyroscope: null };
}

export interface FrameSink {
  /** An unbroken run of frames begins. */
  restart(time: number): void;
  /** `gapMs` is the time between the samples around the frame. */
  push(frame: Float64Array, gapMs: number): void;
}

/** Turns samples into 50 Hz frames, one sample at a time, so that batch cuts cannot matter. */
export function resample(motion: Motion, state: ResamplerState, sink: FrameSink): void {
  const { t, ax, ay, az, gx, gy, gz } = motion;
  const { recent } = state;
  const frame = new Float64Array(AXES);
  for (const row of rowsInTimeOrder(t)) {
    const time = t[row];
    if (time < state.lastTime + MIN_GAP_MS) continue;
    state.lastTime = time;

    if (gx && gy && gz && areReadings(gx[row], gy[row], gz[row])) {
      state.gyroscope = { time, values: [gx[row], gy[row], gz[row]] };
    } else if (state.gyroscope && time - state.gyroscope.time > MAX_GAP_MS) state.gyroscope = null;
    if (!areReadings(ax[row], ay[row], az[row])) continue;

    if (recent.length === 0 || time - recent[recent.length - 1].time > MAX_GAP_MS) {
      // Frames start on a sample, so that a stream at 50 Hz passes through unblurred.
      recent.length = 0;
      state.nextTime = time;
      sink.restart(time);
    }
    const gapMs = time - (recent.at(-1)?.time ?? time);
    const turn = state.gyroscope?.values ?? [Number.NaN, Number.NaN, Number.NaN];
    recent.push({ time, values: [ax[row], ay[row], az[row], turn[0], turn[1], turn[2]] });
    for (; state.nextTime + PERIOD_MS <= time; state.nextTime += PERIOD_MS) {
      sink.push(averageAround(state.nextTime, recent, frame), gapMs);
      while (recent[1].time <= state.nextTime) recent.shift();
    }
  }
}

/**
 * A triangular average. Between samples at 50 Hz or less it is linear interpolation; over faster
 * ones it is a low-pass filter, whose zeros lie on the frequencies that would alias to 0 Hz.
 */
function averageAround(time: number, readings: Reading[], frame: Float64Array): Float64Array {
  let after = 1;
  while (readings[after].time <= time) after++;
  const gap = readings[after].time - readings[after - 1].time;
  const reach = Math.max(PERIOD_MS, gap);
  let total = 0;
  for (let axis = 0; axis < AXES; axis++) frame[axis] = 0;
  const end = gap > PERIOD_MS ? after + 1 : readings.length;
  for (let at = gap > PERIOD_MS ? after - 1 : 0; at < end; at++) {
    const reading = readings[at];
    const weight = reach - Math.abs(reading.time - time);
    if (weight <= 0) continue;
    total += weight;
    for (let axis = 0; axis < AXES; axis++) frame[axis] += weight * reading.values[axis];
  }
  for (let axis = 0; axis < AXES; axis++) frame[axis] /= total;
  return frame;
}

export function areReadings(x: number, y: number, z: number): boolean {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_READING;
}

export function rowsInTimeOrder(t: Float64Array): number[] {
  const rows: number[] = [];
  let inOrder = true;
  for (let row = 0; row < t.length; row++) {
    if (Math.abs(t[row]) <= Number.MAX_SAFE_INTEGER) rows.push(row);
    inOrder &&= row === 0 || t[row - 1] <= t[row];
  }
  return inOrder ? rows : rows.sort((a, b) => t[a] - t[b]);
}
