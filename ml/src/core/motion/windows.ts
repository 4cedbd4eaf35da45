import type { Motion } from "@stillme/schema";
import { byteFormat } from "../byte-format.js";
import type { Extraction, Unit } from "../family.js";
import { AXES, newResamplerState, PERIOD_MS, type ResamplerState, resample } from "./resampler.js";
import { contextOf, HOP_FRAMES, isFlat, toAxes, WINDOW_FRAMES } from "./window-shape.js";

export interface RawWindow extends Unit {
  /** Each axis in turn: three of acceleration, then three of rotation if there is a gyroscope. */
  axes: Float32Array;
}

interface Tail {
  resampler: ResamplerState;
  /** The unfinished window, and when it began. */
  frames: Float32Array;
  start: number;
  /** The end of the last window that was given out. */
  coveredUntil: number;
  /** A running mean of the time between samples. */
  gapMs: number | null;
}

const GAP_SMOOTHING = 1 / 32;

const tailFormat = byteFormat<Tail>("The motion tail", 1);

/** Cuts the next batch of a stream into windows of 50 Hz frames, leaving out flat ones. */
export function cutWindows(
  motion: Motion | undefined,
  bytes?: Uint8Array,
  { length, hop } = { length: WINDOW_FRAMES, hop: HOP_FRAMES },
): Extraction<RawWindow> {
  if (!motion && bytes) return { units: [], tail: bytes };
  const tail = bytes ? tailFormat.decode(bytes) : emptyTail();
  const units: RawWindow[] = [];
  const frames = new Float32Array(length * AXES);
  frames.set(tail.frames);
  let filled = tail.frames.length;

  const restart = (time: number) => {
    tail.start = time;
    tail.gapMs = null;
    filled = 0;
  };
  const push = (frame: Float64Array, gapMs: number) => {
    tail.gapMs = (1 - GAP_SMOOTHING) * (tail.gapMs ?? gapMs) + GAP_SMOOTHING * gapMs;
    for (let axis = 0; axis < AXES; axis++) frames[filled++] = frame[axis];
    if (filled < frames.length) return;
    const axes = toAxes(frames);
    if (!isFlat(axes, length)) {
      const { start } = tail;
      const end = start + length * PERIOD_MS;
      const amount = (end - Math.max(start, tail.coveredUntil)) / 1000;
      const rateHz = 1000 / Math.max(PERIOD_MS, tail.gapMs);
      units.push({
        signal: "motion",
        context: contextOf(axes, length),
        start,
        end,
        amount,
        rateHz,
        axes,
      });
      tail.coveredUntil = end;
    }
    frames.copyWithin(0, hop * AXES);
    filled -= hop * AXES;
    tail.start += hop * PERIOD_MS;
  };
  if (motion) resample(motion, tail.resampler, { restart, push });
  return { units, tail: tailFormat.encode({ ...tail, frames: frames.subarray(0, filled) }) };
}

function emptyTail(): Tail {
  const frames = new Float32Array();
  return { resampler: newResamplerState(), frames, start: 0, coveredUntil: -Infinity, gapMs: null };
}
