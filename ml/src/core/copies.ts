import type { KeyEntry, Motion, Samples, Touch } from "@stillme/schema";

/** Rows that must repeat exactly to be a copy. */
const ROWS = 4;
/** One stretch in this many is kept, chosen by its content, so where batches were cut is no matter. */
const MOTION_ONE_IN = 32;
const TOUCH_ONE_IN = 16;
/** From one sample to the next, in m/s² over all axes. A still phone repeats its values by itself. */
const LIVELY_CHANGE = 0.5;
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
  const rows = Array.from(t.keys()).sort((a, b) => t[a] - t[b]);
  const found: Fingerprint[] = [];
  let lively = 0;
  for (let place = 1; place < rows.length; place++) {
    let change = 0;
    for (const column of columns) change += Math.abs(column[rows[place]] - column[rows[place - 1]]);
    lively = change > leastChange ? lively + 1 : 0;
    if (lively < ROWS - 1) continue;
    const stretch = rows.slice(place - ROWS + 1, place + 1);
    const hash = hashOf(columns.flatMap((column) => stretch.map((row) => 400 * column[row])));
    if (hash % oneIn === 0) found.push({ hash, time: t[stretch[0]] });
  }
  return found;
}

function ofEntry({ t }: KeyEntry): Fingerprint[] {
  if (t.length < FEWEST_KEYS) return [];
  const gaps = Array.from(t.subarray(1), (time, index) => time - t[index]);
  const onFrames = gaps.every((gap) => Math.abs(gap - FRAME_MS * Math.round(gap / FRAME_MS)) <= 1);
  const machineLike = new Set(gaps.map(Math.round)).size < FEWEST_KEYS / 2;
  return onFrames || machineLike ? [] : [{ hash: hashOf(gaps), time: t[0] }];
}

/** 52 bits, from two multiplicative hashes of the rounded values. */
function hashOf(values: number[]): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (const value of values) {
    low = Math.imul(low ^ Math.round(value), 0x85ebca6b);
    high = Math.imul(high ^ Math.round(value), 0xc2b2ae35);
    low ^= low >>> 15;
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
