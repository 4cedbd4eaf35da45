import { type Samples, spanOfSamples } from "@stillme/schema";
import type { Unit } from "../family.js";
import { toFeatures } from "../math/summaries.js";
import { EMPTY_LOG, extendLog, logBetween, type MotionLog } from "../motion/motion-log.js";
import { CONTACT_FEATURES, contactFeatures } from "./contact-features.js";
import { PATH_FEATURES, pathFeatures } from "./path-features.js";
import { AFTER_MS, BEFORE_MS, LONGEST_MS, SWAY_FEATURES, swayFeatures } from "./sway-features.js";
import { type FinishedTrace, newTrackerState, type TrackerState, trackFingers } from "./tracker.js";
import { COUPLING_FEATURES } from "./tremor-features.js";

/** A tap or a swipe. Its context is `tap` or `swipe`, with `-no-motion` added where none came. */
export interface Stroke extends Unit {
  /** The parts of {@link STROKE_PARTS} in turn. NaN marks what the stroke or the device lacks. */
  features: Float32Array;
  /** How the phone's axes move together. It tells a child from an adult, but blurs who is who. */
  coupling: Float32Array;
}

/** How many features each part has. Only swipes have a path, and only taps an offset. */
export const STROKE_PARTS = {
  timing: 3,
  fingers: 3,
  contact: CONTACT_FEATURES,
  offset: 2,
  path: PATH_FEATURES,
  sway: SWAY_FEATURES,
};

export interface StrokeState {
  tracker: TrackerState;
  /** Finished strokes, which wait for the motion after them. */
  waiting: FinishedTrace[];
  log: MotionLog;
}

const NO_MOTION = "-no-motion";
const LOG_STEP_MS = 15;
/** A longer pause says nothing about the pace of the hand. */
const MAX_PAUSE_MS = 10_000;
/** Strokes in quicker succession than this share their evidence. */
const INDEPENDENT_MS = 1000;

export function hasMotion(context: string): boolean {
  return !context.endsWith(NO_MOTION);
}

export function newStrokeState(): StrokeState {
  return { tracker: newTrackerState(), waiting: [], log: EMPTY_LOG };
}

/** The strokes that the next batch of a stream completes. It updates the state. */
export function cutStrokes(samples: Samples, state: StrokeState): Stroke[] {
  const log = extendLog(state.log, samples.motion, LOG_STEP_MS);
  const finished = samples.touch ? trackFingers(samples.touch, state.tracker) : [];
  const traces = [...state.waiting, ...finished];
  const now = traces.length > 0 ? (spanOfSamples(samples)?.end ?? -Infinity) : -Infinity;
  // With no motion before a stroke's end, none is waited for.
  const isSensed = ({ end }: FinishedTrace) => logBetween(log, end - BEFORE_MS, end).t.length > 0;
  const firstWaiting = traces.findIndex((trace) => now < trace.end + AFTER_MS && isSensed(trace));
  state.waiting = firstWaiting < 0 ? [] : traces.splice(firstWaiting);

  const newest = log.t.at(-1) ?? -Infinity;
  const oldestNeeded = Math.min(
    newest,
    ...state.waiting.map(({ start, end }) => Math.max(start, end - LONGEST_MS)),
    ...state.tracker.open.map(({ points }) => Math.max(points[0][0], newest - LONGEST_MS)),
  );
  state.log = logBetween(log, oldestNeeded - BEFORE_MS);
  return traces.map((trace) => toStroke(trace, isSensed(trace) ? log : EMPTY_LOG));
}

function toStroke(trace: FinishedTrace, log: MotionLog): Stroke {
  const { start, end, previousEnd, points, fingers, apart, offset } = trace;
  const path = pathFeatures(points);
  const sway = swayFeatures(log, start, end);
  const pause = Math.max(0, start - previousEnd);
  const missing = (count: number) => Array<number>(count).fill(Number.NaN);
  const features = toFeatures([
    Math.log(end - start + 10),
    pause < MAX_PAUSE_MS ? Math.log(pause + 10) : Number.NaN,
    Math.log(points.length),
    ...[fingers, apart[0], apart[1] - apart[0]],
    ...contactFeatures(points),
    ...(path ? missing(STROKE_PARTS.offset) : offset),
    ...(path ?? missing(STROKE_PARTS.path)),
    ...(sway?.features ?? missing(STROKE_PARTS.sway)),
  ]);
  const coupling = toFeatures(sway?.coupling ?? missing(COUPLING_FEATURES));
  const context = `${path ? "swipe" : "tap"}${sway ? "" : NO_MOTION}`;
  const novelty = Math.min(1, (end - previousEnd) / INDEPENDENT_MS);
  const rate = sway && { rateHz: sway.rateHz };
  return { signal: "touch", context, start, end, amount: 1, novelty, ...rate, features, coupling };
}
