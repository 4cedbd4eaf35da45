import type { KeyEntry, Motion, Samples, Touch } from "@stillme/schema";
import { rowsInTimeOrder } from "./motion/resampler.js";

/** Rows that must repeat exactly to be a copy. */
const ROWS = 4;
/** One stretch in this many is kept, chosen by its content, so where batches were cut is no matter. */
const MOTION_ONE_IN = 32;
const TOUCH_ONE_IN = 16;
/** From one sample to the next, in m/s² over all axes. A still phone repeats its values by itself. */
const LIVELY_CHANGE = 0.5;
const STEPS_PER_UNIT = 400;
const FEWEST_KEYS = 8;
/** Timers that tick with the screen's frames make one person's entries repeat by chance. */
const FRAME_MS = 1000 / 120;
const MOST_PER_BATCH = 128;

/** Names a short stretch of samples by its values, and not by its times. */
export interface Fingerprint {
  hash: number;
  time: number;
}

/** A profile that has seen one of these hashes before is being sent a copy. */
export function fingerprintsOf({ motion, touch, keys = [] }: Samples): Fingerprint[] {
  const all = [
    ...(motion ? ofMotion(motion) : []),
    ...(touch ? ofTouch(touch) : []),
    ...keys.flatMap(ofEntry),
  ];
  const distinct = [...new Map(all.map((each) => [each.hash, each])).values()];
  return distinct.sort((a, b) => a.hash - b.hash).slice(0, MOST_PER_BATCH);
}

/** Acceleration alone, so that leaving out the gyroscope hides nothing. */
function ofMotion({ t, ax, ay, az }: Motion): Fingerprint[] {
  return ofStretches(t, [ax, ay, az], LIVELY_CHANGE, MOTION_ONE_IN);
}

function ofTouch({ t, x, y, screenWidth }: Touch): Fingerprint[] {
  return x && y ? ofStretches(t, [x, y], screenWidth / 100, TOUCH_ONE_IN) : [];
}

function ofStretches(t: Float64Array, columns: Float32Array[], leastChange: number, oneIn: number) {
  const rows = rowsInTimeOrder(t);
  const found: Fingerprint[] = [];
  // The last rows of each column in turn. Every batch passes here, so nothing is allocated per row.
  const stretch = new Int32Array(ROWS * columns.length);
  let lively = 0;
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place];
    const before = rows[Math.max(0, place - 1)];
    let change = 0;
    for (let at = 1; at < stretch.length; at++) stretch[at - 1] = stretch[at];
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      change += Math.abs(column[row] - column[before]);
      stretch[ROWS * index + ROWS - 1] = Math.round(STEPS_PER_UNIT * column[row]);
    }
    lively = change > leastChange ? lively + 1 : 0;
    if (lively < ROWS - 1) continue;
    const hash = hashOf(stretch);
    if (hash % oneIn === 0) found.push({ hash, time: t[rows[place - ROWS + 1]] });
  }
  return found;
}

function ofEntry({ t }: KeyEntry): Fingerprint[] {
  if (t.length < FEWEST_KEYS) return [];
  const gaps = Array.from(t.subarray(1), (time, index) => time - t[index]);
  const onFrames = gaps.every((gap) => Math.abs(gap - FRAME_MS * Math.round(gap / FRAME_MS)) <= 1);
  const machineLike = new Set(gaps.map(Math.round)).size < FEWEST_KEYS / 2;
  if (onFrames || machineLike) return [];
  return [{ hash: hashOf(Int32Array.from(gaps, Math.round)), time: t[0] }];
}

/** 52 bits, from two multiplicative hashes. */
function hashOf(values: Int32Array): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let at = 0; at < values.length; at++) {
    low = Math.imul(low ^ values[at], 0x85ebca6b);
    high = Math.imul(high ^ values[at], 0xc2b2ae35);
    low ^= low >>> 15;
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
