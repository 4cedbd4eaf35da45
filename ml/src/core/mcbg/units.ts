import type { Samples } from "@stillme/schema";
import { byteFormat } from "../byte-format.js";
import type { Extraction } from "../family.js";
import { pickEvenly } from "../math/sampling.js";
import { standard } from "../standard/standard.js";
import type { StandardUnit } from "../standard/units.js";
import { MOMENTS } from "./graphs.js";
import { cutPresses, newPressState, type Press, type PressState } from "./presses.js";
import {
  calculatedRows,
  INTERVAL_ROWS,
  intervalRows,
  momentRows,
  ROWS_PER_MOMENT,
} from "./rows.js";
import { isOnTheMove, type Sensor } from "./sensors.js";

/** One of `standard`'s strokes or entries, so that either family can stand in for the other. */
export interface GraphUnit extends StandardUnit {
  moving: boolean;
  /** For each of its presses, the numbers in the rows that the network reads. */
  presses: Float32Array[];
}

interface ReadPress {
  time: number;
  moving: boolean;
  values: Float32Array;
}

interface Tail {
  standard?: Uint8Array;
  presses: PressState;
  /** Finished touches that `standard` has not yet given out. */
  waiting: ReadPress[];
}

/** The blocks of rows that are read: moments, the calculated rows, and the interval graph. */
export const BLOCKS = MOMENTS.KEYSTROKE + 1 + Math.ceil(INTERVAL_ROWS / ROWS_PER_MOMENT);
const MOST_WAITING = 32;

const tailFormat = byteFormat<Tail>("The mcbg family's tail", 1);

/** The rows of any sensor but the given ones are left blank. */
export function extractGraphs(
  sensors: readonly Sensor[],
  { motion, touch, keys }: Samples,
  bytes?: Uint8Array,
): Extraction<GraphUnit> {
  const tail = bytes ? tailFormat.decode(bytes) : { presses: newPressState(), waiting: [] };
  const extraction = standard.extract({ motion, touch, keys }, tail.standard);
  const presses = cutPresses({ motion, touch, keys }, tail.presses);
  const read = (signal: Press["signal"]) =>
    presses.filter((press) => press.signal === signal).map((press) => readPress(press, sensors));
  const [touches, keystrokes] = [[...tail.waiting, ...read("touch")], read("keys")];

  const units = extraction.units.flatMap((unit): GraphUnit[] => {
    if (unit.signal === "motion") return [];
    const own =
      unit.signal === "touch"
        ? touches.filter(({ time }) => time === unit.end)
        : keystrokes.filter(({ time }) => time >= unit.start && time <= unit.end);
    if (own.length === 0) return [];
    const moving = 2 * own.filter((press) => press.moving).length > own.length;
    return [{ ...unit, moving, presses: own.map(({ values }) => values) }];
  });
  const givenUntil = units.findLast(({ signal }) => signal === "touch")?.end ?? -Infinity;
  const waiting = touches.filter(({ time }) => time > givenUntil).slice(-MOST_WAITING);
  return { units, tail: tailFormat.encode({ ...tail, standard: extraction.tail, waiting }) };
}

function readPress(press: Press, sensors: readonly Sensor[]): ReadPress {
  const moments = momentRows(press, press.isSlide ? MOMENTS.SLIDE : MOMENTS.KEYSTROKE);
  const rows = [
    ...pickEvenly(moments, MOMENTS.KEYSTROKE).flat(),
    ...calculatedRows(press),
    ...(intervalRows(press) ?? []),
  ];
  const values = new Float32Array(BLOCKS * ROWS_PER_MOMENT);
  for (const [row, { value, sensor }] of rows.entries()) {
    if (Number.isFinite(value) && (!sensor || sensors.includes(sensor))) values[row] = value;
  }
  const time = press.signal === "keys" ? press.start : press.end;
  return { time, moving: isOnTheMove(press), values };
}
