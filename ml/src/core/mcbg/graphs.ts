import type { Samples } from "@stillme/schema";
import { cutPresses, newPressState, type Press } from "./presses.js";
import { calculatedRows, intervalRows, momentRows, type Row } from "./rows.js";

export type GraphKind = "KEYSTROKE" | "INTERVAL" | "SLIDE";

/** One of MCBG's pictures. A row is a record: its type, its sign, and its size in binary. */
export interface Graph {
  kind: GraphKind;
  width: number;
  height: number;
  /** Row by row, one bit a pixel, the most significant first. */
  bits: Uint8Array;
}

/** With 20 rows each and the 20 calculated rows, they make heights of 300 and 1,700. */
export const MOMENTS = { KEYSTROKE: 14, SLIDE: 84 };
/** The bits before the binary point. A graph of 40 columns has 27 after it: 8 decimal places. */
export const WHOLE_BITS = 11;

/** The pixel of a value's sign, and then those of its size. A missing value is blank. */
export function bitsOf(value: number, count: number): number[] {
  const bits = Array<number>(count).fill(0);
  if (!Number.isFinite(value)) return bits;
  bits[0] = value < 0 ? 1 : 0;
  // What is too large fills every bit.
  for (let at = 1, left = Math.abs(value), worth = 2 ** (WHOLE_BITS - 1); at < count; at++) {
    bits[at] = left >= worth ? 1 : 0;
    left -= bits[at] * worth;
    worth /= 2;
  }
  return bits;
}

/** A press's keystroke or slide graph: a band for each quantity, then the calculated rows. */
export function drawPress(press: Press): Graph {
  const kind = press.isSlide ? "SLIDE" : "KEYSTROKE";
  const moments = momentRows(press, MOMENTS[kind]);
  const bands = moments[0].flatMap((_, quantity) => moments.map((rows) => rows[quantity]));
  return draw(kind, 40, [...bands, ...calculatedRows(press)]);
}

export function drawInterval(press: Press): Graph | null {
  const rows = intervalRows(press);
  return rows && draw("INTERVAL", 24, rows);
}

/**
 * At most one graph of each kind, of the press or interval of median length. One alone shows how a
 * person presses, where a row of them would show the rhythm of a password.
 */
export function typicalGraphs(batches: Samples[]): Graph[] {
  const presses = batches.flatMap((batch) => cutPresses(batch, newPressState()));
  const typical = (some: Press[], lengthOf: (press: Press) => number) =>
    some.toSorted((a, b) => lengthOf(a) - lengthOf(b)).splice(some.length >> 1, 1);
  const [keystrokes, slides] = [false, true].map((isSlide) =>
    typical(
      presses.filter((press) => press.isSlide === isSlide),
      ({ start, end }) => end - start,
    ).map(drawPress),
  );
  const intervals = typical(
    presses.filter(({ previous }) => previous),
    ({ start, previous }) => start - (previous?.end ?? start),
  );
  return [...keystrokes, ...intervals.flatMap((press) => drawInterval(press) ?? []), ...slides];
}

function draw(kind: GraphKind, width: number, rows: Row[]): Graph {
  const pixels = rows.flatMap(({ value, sensor }) => [
    sensor && Number.isFinite(value) ? 1 : 0,
    ...bitsOf(value, width - 1),
  ]);
  const bits = new Uint8Array(pixels.length / 8);
  for (const [at, pixel] of pixels.entries()) bits[at >> 3] |= pixel << (7 - (at & 7));
  return { kind, width, height: rows.length, bits };
}
