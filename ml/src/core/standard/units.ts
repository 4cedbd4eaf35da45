import type { Samples } from "@stillme/schema";
import { randomLcg, randomNormal } from "d3-random";
import { byteFormat } from "../byte-format.js";
import { cutReadings, newReadingState, type ReadingState } from "../context/readings.js";
import type { Extraction, Unit } from "../family.js";
import { cutEntries, type EntryState, newEntryState } from "../keys/entries.js";
import { motionFeatures } from "../motion/features.js";
import { rotateWindow } from "../motion/rotation.js";
import { isMoving } from "../motion/window-shape.js";
import { cutWindows } from "../motion/windows.js";
import { cutStrokes, newStrokeState, type StrokeState } from "../touch/strokes.js";

export interface StandardUnit extends Unit {
  /** A window has all of them. In other units, NaN marks one that is missing. */
  features: Float32Array;
  /** A window's samples. */
  axes?: Float32Array;
  /** The names of a reading's features. */
  columns?: string[];
}

interface Tail {
  windows?: Uint8Array;
  strokes: StrokeState;
  entries: EntryState;
  readings: ReadingState;
}

const tailFormat = byteFormat<Tail>("The standard family's tail", 2);

/** Gives the batch's windows, then its strokes, entries and readings. */
export function extractUnits(samples: Samples, bytes?: Uint8Array): Extraction<StandardUnit> {
  const tail = bytes ? tailFormat.decode(bytes) : emptyTail();
  const windows = cutWindows(samples.motion, tail.windows);
  const units = [
    ...windows.units.map((unit) => ({ ...unit, features: motionFeatures(unit.axes) })),
    ...cutStrokes(samples, tail.strokes),
    ...cutEntries(samples, tail.entries),
    ...cutReadings(samples, tail.readings),
  ];
  return { units, tail: tailFormat.encode({ ...tail, windows: windows.tail }) };
}

function emptyTail(): Tail {
  return { strokes: newStrokeState(), entries: newEntryState(), readings: newReadingState() };
}

/** How much a disturbance counts beside the variation that a person shows by themselves. */
export const DISTURBANCE_WEIGHT = 3;
/** In radians, per axis. */
const ROTATION_SPREAD = Math.PI / 3;

/**
 * The units' features after a change that says nothing of the person: a phone that sits another
 * way in the pocket. There is none for a still phone, whose posture is the signal.
 */
export function disturbedFeatures(units: readonly StandardUnit[]): Float32Array[] {
  if (!isMoving(units[0].context)) return [];
  const angle = randomNormal.source(randomLcg(1))(0, ROTATION_SPREAD);
  return units.flatMap(({ axes }) =>
    axes ? [motionFeatures(rotateWindow(axes, [angle(), angle(), angle()]))] : [],
  );
}
