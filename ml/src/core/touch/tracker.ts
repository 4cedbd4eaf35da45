import { type Touch, TouchPhase } from "@stillme/schema";
import { rowsInTimeOrder } from "../motion/resampler.js";

/** Positions and offsets are in shorter sides of the screen. NaN is a missing value. */
export type Point = [t: number, x: number, y: number, pressure: number, size: number];

/** One finger, from down to up. */
export interface Trace {
  pointer: number;
  points: Point[];
  offset: [x: number, y: number];
  /** The most fingers that were on the screen with it, itself included. */
  fingers: number;
  /** How far the latest other finger was from it, at first and at last. */
  apart: number[];
}

export interface FinishedTrace extends Trace {
  start: number;
  end: number;
  /** When the stroke before it ended. */
  previousEnd: number;
}

export interface TrackerState {
  open: Trace[];
  lastTime: number;
  lastEnd: number;
}

/** A finger that strays no further, in shorter sides of the screen, has tapped. */
export const TAP_REACH = 0.02;

const MAX_FINGERS = 5;
/** A finger that stays longer is resting, or its `up` was lost. */
const MAX_STROKE_MS = 15_000;
const MAX_POINTS = 96;
/** Fingers that lift together make one stroke, which also bounds the strokes of a batch. */
const TOGETHER_MS = 60;

export function isTap(points: Point[]): boolean {
  const [, firstX, firstY] = points[0];
  return !points.some(([, x, y]) => Math.hypot(x - firstX, y - firstY) > TAP_REACH);
}

export function newTrackerState(): TrackerState {
  return { open: [], lastTime: -Infinity, lastEnd: -Infinity };
}

/** Follows each finger one row at a time, so that batch cuts cannot matter. */
export function trackFingers(touch: Touch, state: TrackerState): FinishedTrace[] {
  const side = Math.min(touch.screenWidth, touch.screenHeight);
  const finished: FinishedTrace[] = [];
  for (const row of rowsInTimeOrder(touch.t)) {
    const time = touch.t[row];
    if (time < state.lastTime) continue;
    state.lastTime = time;
    const read = (column?: Float32Array) => column?.[row] ?? Number.NaN;
    const place = (column?: Float32Array) => (side > 0 ? read(column) / side : Number.NaN);
    const [pointer, phase] = [touch.pointer[row], touch.phase[row]];
    const size = read(touch.size ?? touch.major);
    const point: Point = [time, place(touch.x), place(touch.y), read(touch.pressure), size];

    state.open = state.open.filter(({ points }) => time - points[0][0] <= MAX_STROKE_MS);
    const others = state.open.filter((trace) => trace.pointer !== pointer);
    if (phase === TouchPhase.down) {
      if (others.length === MAX_FINGERS) continue;
      const offset: Trace["offset"] = [place(touch.offsetX), place(touch.offsetY)];
      state.open = [...others, { pointer, points: [], offset, fingers: 1, apart: [] }];
      for (const trace of state.open) trace.fingers = Math.max(trace.fingers, state.open.length);
    }
    const trace = state.open.find((open) => open.pointer === pointer);
    if (!trace) continue;
    addPoint(trace, point, others.at(-1)?.points.at(-1));
    if (phase !== TouchPhase.up) continue;

    state.open = others;
    if (time - state.lastEnd < TOGETHER_MS) continue;
    finished.push({ ...trace, start: trace.points[0][0], end: time, previousEnd: state.lastEnd });
    state.lastEnd = time;
  }
  return finished;
}

function addPoint(trace: Trace, point: Point, other?: Point): void {
  if (trace.points.length === MAX_POINTS) {
    trace.points = trace.points.filter((_, index) => index % 2 === 0);
  }
  trace.points.push(point);
  if (!other) return;
  const distance = Math.hypot(point[1] - other[1], point[2] - other[2]);
  trace.apart = [trace.apart[0] ?? distance, distance];
}
