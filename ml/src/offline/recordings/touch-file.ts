import { type Touch, TouchPhase } from "@stillme/schema";
import { TAP_REACH } from "../../core/index.js";
import { quantiles } from "../../core/math/summaries.js";
import { DataSetError, quote, RowError } from "./errors.js";
import type { Screen } from "./manifest.js";
import { readSampleTable, sampleColumns } from "./sample-table.js";
import { findDurationProblem } from "./time-unit.js";

const CONTACT = ["pressure", "size", "major", "minor"];
type Phase = keyof typeof TouchPhase;

/** Reads a touch file, or gives null if it has no rows. Only swipes keep their positions. */
export async function readTouchFile(file: string, screen: Screen | null): Promise<Touch | null> {
  const table = await readSampleTable(file, {
    time: "t",
    required: ["pointer", "phase", "x", "y"],
    numbers: () => ["pointer", "x", "y", ...CONTACT],
    texts: { phase: readPhase },
  });
  if (!table) return null;
  const { t } = table;
  const pointers = table.numbers.get("pointer");
  if (!pointers || pointers.some(Number.isNaN)) throw new DataSetError(file, "a row lacks pointer");
  const phases = (table.texts.get("phase") ?? []) as Phase[];
  const strokes = findStrokes(pointers, phases);
  const durations = strokes.map((rows) => t[rows[rows.length - 1]] - t[rows[0]]);
  const problem = findDurationProblem("t", durations);
  if (problem) throw new DataSetError(file, problem, table.line);

  const missing = () => new Float32Array(t.length).fill(Number.NaN);
  const [xs, ys] = ["x", "y"].map((name) => table.numbers.get(name) ?? missing());
  const [screenWidth, screenHeight] = screen
    ? [screen.width, screen.height]
    : [xs, ys].map((values) => quantiles(values, [1])[0] || 1);
  const reach = TAP_REACH * Math.min(screenWidth, screenHeight);
  const [x, y] = [missing(), missing()];
  for (const rows of strokes) {
    const placed = rows.filter((row) => Number.isFinite(xs[row] + ys[row]));
    const strays = (row: number) => Math.hypot(xs[row] - xs[placed[0]], ys[row] - ys[placed[0]]);
    if (!placed.some((row) => strays(row) > reach)) continue;
    for (const row of placed) [x[row], y[row]] = [xs[row], ys[row]];
  }
  return {
    ...{ screenWidth, screenHeight, t, x, y },
    pointer: smallIds(pointers),
    phase: Float32Array.from(phases, (phase) => TouchPhase[phase]),
    ...Object.fromEntries(sampleColumns(table, CONTACT)),
  };
}

function readPhase(cell: string): Phase {
  const phase = cell.toLowerCase();
  if (Object.hasOwn(TouchPhase, phase)) return phase as Phase;
  throw new RowError(`phase is ${quote(cell)}, but must be down, move or up`);
}

/** The rows of each stroke, from its `down` on. */
function findStrokes(pointers: Float64Array, phases: Phase[]): number[][] {
  const strokes: number[][] = [];
  const open = new Map<number, number[]>();
  for (const [row, pointer] of pointers.entries()) {
    if (phases[row] === "down") open.set(pointer, strokes[strokes.push([]) - 1]);
    open.get(pointer)?.push(row);
    if (phases[row] === "up") open.delete(pointer);
  }
  return strokes;
}

const PACKED_IDS = 2 ** 15;

/** Loggers may number pointers with ids that are too large to pack. */
function smallIds(pointers: Float64Array): Float32Array {
  const ids = new Map([...new Set(pointers)].map((pointer, id) => [pointer, id % PACKED_IDS]));
  return Float32Array.from(pointers, (pointer) => ids.get(pointer) ?? 0);
}
