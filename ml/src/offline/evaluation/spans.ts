import type { TimeSpan } from "@stillme/schema";
import type { Recording } from "../recordings/recording.js";

/** Absorbs floating-point error; well under the 0.1 ms to which times are rounded. */
const TOLERANCE_MS = 0.01;

/**
 * The unbroken stretches of rows with one of the labels, or of all rows without labels to match.
 * The rows are the motion's, if there is any. A silence as long as a trial breaks a stretch too, so that no trial is empty.
 */
export function findStretches(
  { samples, activities }: Recording,
  labels: ReadonlySet<string> | null,
  spanMs: number,
): TimeSpan[] {
  const { motion, touch, keys = [], context } = samples;
  const others = [touch, ...keys, context].flatMap((table) => [...(table?.t ?? [])]);
  const t = motion?.t ?? new Float64Array(others).sort();
  const isChosen = (row: number) => !labels || labels.has(activities?.[row] ?? "");
  const interval = usualInterval(t);
  const stretches: TimeSpan[] = [];
  let start: number | null = null;
  for (let row = 0; row < t.length; row++) {
    if (!isChosen(row)) continue;
    start ??= t[row];
    const next = t[row + 1] ?? Infinity;
    if (next - t[row] < spanMs && isChosen(row + 1)) continue;
    // A row covers the time up to the next, so 500 rows at 50 Hz make a whole trial of 10 s.
    stretches.push({ start, end: Math.min(t[row] + interval, next) });
    start = null;
  }
  return stretches;
}

/** Consecutive spans that do not overlap, without the remainder. */
export function cutIntoSpans({ start, end }: TimeSpan, spanMs: number): TimeSpan[] {
  const length = Math.floor((end - start + TOLERANCE_MS) / spanMs);
  const edge = (index: number) => Math.min(start + index * spanMs, end);
  return Array.from({ length }, (_, index) => ({ start: edge(index), end: edge(index + 1) }));
}

function usualInterval(t: Float64Array): number {
  const steps = t.subarray(1).map((time, row) => time - t[row]);
  const rising = steps.filter((step) => step > 0).sort();
  return rising[rising.length >> 1] ?? 0;
}
