import { quantiles } from "../../core/math/summaries.js";
import { DataSetError } from "./errors.js";

/** Fewer durations than this do not show a unit. */
const FEWEST = 5;
/** A stroke, or the time from key to key, is usually between these, in ms. */
const [SHORTEST_MS, LONGEST_MS] = [5, 20_000];

/** Refuses a file whose strokes or keys take times that are plainly not milliseconds. */
export function requireMilliseconds(file: string, column: string, durations: number[]): void {
  if (durations.length < FEWEST) return;
  const [usual, long] = quantiles(durations, [0.5, 0.75]);
  const refuse = (problem: string) => new DataSetError(file, `${column} ${problem}`);
  if (long === 0) throw refuse("hardly changes from row to row; save it with all its digits");
  if (long < SHORTEST_MS) {
    throw refuse("is too fine for milliseconds; if it is in seconds, multiply it by 1000");
  }
  if (usual > LONGEST_MS) {
    throw refuse("advances as micro- or nanoseconds do; give it in milliseconds");
  }
}
