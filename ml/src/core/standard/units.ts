import type { Samples } from "@stillme/schema";
import { byteFormat } from "../byte-format.js";
import { cutReadings, newReadingState, type ReadingState } from "../context/readings.js";
import type { Extraction, Unit } from "../family.js";
import { cutEntries, type EntryState, newEntryState } from "../keys/entries.js";
import { motionFeatures } from "../motion/features.js";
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
    ...windows.units.map((unit) => ({
      ...unit,
      features: motionFeatures(unit.axes, unit.context),
    })),
    ...cutStrokes(samples, tail.strokes),
    ...cutEntries(samples, tail.entries),
    ...cutReadings(samples, tail.readings),
  ];
  return { units, tail: tailFormat.encode({ ...tail, windows: windows.tail }) };
}

function emptyTail(): Tail {
  return { strokes: newStrokeState(), entries: newEntryState(), readings: newReadingState() };
}
