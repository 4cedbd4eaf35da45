import type { KeyEntry, Samples, TimeSpan, Touch } from "@stillme/schema";
import { EMPTY_LOG, extendLog, logBetween, type MotionLog } from "../motion/motion-log.js";
import { rowsInTimeOrder } from "../motion/resampler.js";
import { isTap, newTrackerState, type TrackerState, trackFingers } from "../touch/tracker.js";
import { densityPeaks, distanceBetween, type Spot } from "./density-peaks.js";

/** The finger at one time. NaN is a missing value. */
export interface Contact {
  t: number;
  /** A slide's position. A keystroke has only its offset from the center of what was touched. */
  spot: Spot;
  pressure: number;
  size: number;
  major: number;
  minor: number;
}

interface Touchdown extends TimeSpan {
  isSlide: boolean;
  contacts: Contact[];
}

/** A key, a tap or a slide, from down to up. */
export interface Press extends Touchdown {
  signal: "touch" | "keys";
  /** Which key of a fixed text it is, from 1. */
  place: number;
  /** The density peak of the stream's recent offsets that is nearest to this one's. */
  aim: Spot;
  /** The keystroke just before it, if that makes an interval. */
  previous: Touchdown | null;
  log: MotionLog;
}

export interface PressState {
  /** A tracker keeps two measures of contact, so a second one follows the ellipse's axes. */
  trackers: [TrackerState, TrackerState];
  lastTouch: Touchdown | null;
  offsets: Record<Press["signal"], Spot[]>;
  log: MotionLog;
}

export const MAX_INTERVAL_MS = 1300;
/** Under the 0.1 ms to which times are rounded, so that a sample taken with a key counts. */
export const SAME_TIME_MS = 0.01;
const LOG_STEP_MS = 15;
const LOG_MS = 10_000;
const OFFSETS_KEPT = 32;
const MAX_ENTRIES_PER_BATCH = 64;
/** Positions on a screen are in thousandths of its shorter side. */
const PER_SIDE = 1000;
const NOWHERE: Spot = [Number.NaN, Number.NaN];

export function newPressState(): PressState {
  return {
    trackers: [newTrackerState(), newTrackerState()],
    lastTouch: null,
    offsets: { touch: [], keys: [] },
    log: EMPTY_LOG,
  };
}

/** The presses that the next batch of a stream completes. It updates the state. */
export function cutPresses({ motion, touch, keys = [] }: Samples, state: PressState): Press[] {
  const log = extendLog(state.log, motion, LOG_STEP_MS);
  state.log = logBetween(log, (log.t.at(-1) ?? -Infinity) - LOG_MS);
  const logUntil = (time: number) => logBetween(log, time - LOG_MS, time + SAME_TIME_MS);

  const touches = (touch ? touchdownsOf(touch, state) : []).map((own): Press => {
    const previous = intervalFrom(state.lastTouch, own);
    state.lastTouch = own;
    const [aim] = own.isSlide ? [NOWHERE] : aimsOf([own], state.offsets.touch);
    return { ...own, signal: "touch", place: Number.NaN, aim, previous, log: logUntil(own.end) };
  });
  const keystrokes = keys.slice(0, MAX_ENTRIES_PER_BATCH).flatMap((entry) => {
    const all = entry.source ? [] : keystrokesOf(entry);
    const aims = aimsOf(all, state.offsets.keys);
    // Motion after the last key went down may come in a later batch.
    const sensed = logUntil(all.at(-1)?.start ?? 0);
    return all.map((own, index): Press => {
      const place = entry.fixed ? index + 1 : Number.NaN;
      const previous = intervalFrom(all[index - 1] ?? null, own);
      return { ...own, signal: "keys", place, aim: aims[index], previous, log: sensed };
    });
  });
  return [...touches, ...keystrokes];
}

function touchdownsOf(touch: Touch, { trackers }: PressState): Touchdown[] {
  const asEllipse = { ...touch, pressure: touch.major, size: touch.minor, major: undefined };
  const ellipses = trackFingers(asEllipse, trackers[1]);
  return trackFingers(touch, trackers[0]).map(({ start, end, points, offset }, trace) => {
    const isSlide = !isTap(points);
    const contacts = points.map(([t, x, y, pressure, size], index): Contact => {
      const [, , , major, minor] = ellipses[trace].points[index];
      const [across, down] = isSlide ? [x, y] : offset;
      return { t, spot: [PER_SIDE * across, PER_SIDE * down], pressure, size, major, minor };
    });
    return { start, end, isSlide, contacts };
  });
}

function keystrokesOf(entry: KeyEntry): Touchdown[] {
  return rowsInTimeOrder(entry.t).map((row) => {
    const read = (column?: Float32Array) => column?.[row] ?? Number.NaN;
    const contact: Contact = {
      t: entry.t[row],
      spot: [read(entry.offsetX), read(entry.offsetY)],
      pressure: read(entry.pressure),
      size: read(entry.size),
      major: Number.NaN,
      minor: Number.NaN,
    };
    const end = contact.t + (read(entry.hold) || 0);
    return { start: contact.t, end, isSlide: false, contacts: [contact] };
  });
}

function intervalFrom(before: Touchdown | null, own: Touchdown): Touchdown | null {
  const isPair = before && !before.isSlide && !own.isSlide;
  return isPair && own.start - before.end <= MAX_INTERVAL_MS ? before : null;
}

/** Adds the keystrokes' offsets to the recent ones, and gives each its nearest peak of those. */
function aimsOf(keystrokes: Touchdown[], recent: Spot[]): Spot[] {
  const spots = keystrokes.map(({ contacts }) => contacts[0].spot);
  const known = spots.filter((spot) => spot.every(Number.isFinite));
  recent.push(...known.slice(-OFFSETS_KEPT));
  recent.splice(0, recent.length - OFFSETS_KEPT);
  const peaks = known.length > 0 ? densityPeaks(recent) : [];
  return spots.map(
    (spot) =>
      peaks.toSorted((a, b) => distanceBetween(spot, a) - distanceBetween(spot, b))[0] ?? NOWHERE,
  );
}
