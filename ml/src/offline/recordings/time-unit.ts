import { quantiles } from "../../core/math/summaries.js";

/** Fewer durations than this do not show a unit. */
const FEWEST = 5;
/** A stroke, or the time from key to key, is usually between these, in ms. */
const [SHORTEST_MS, LONGEST_MS] = [5, 20_000];

/** Says what is wrong if strokes or keys take times that are plainly not milliseconds. */
export function findDurationProblem(column: string, durations: number[]): string | null {
  const problem = findTooFine(column, durations);
  if (problem || durations.length < FEWEST) return problem;
  if (quantiles(durations, [0.5])[0] <= LONGEST_MS) return null;
  return `${column} advances as micro- or nanoseconds do; give it in milliseconds`;
}

/** The seconds since 1970 of the years 2001 to 2096. */
const EPOCH_SECONDS = [1e9, 4e9];

/** The same for readings, which may be seconds or hours apart. */
export function findReadingsProblem(t: Float64Array): string | null {
  // Each sensor may have a row of its own at one time.
  const times = [...new Set(t)];
  if (times.length === 1) return findTooFine("t", Array(t.length - 1).fill(0));
  const steps = times.slice(1).map((time, row) => time - times[row]);
  const isEpoch = t[0] > EPOCH_SECONDS[0] && t[0] < EPOCH_SECONDS[1];
  if (isEpoch && quantiles(steps, [0.5])[0] < 1000) {
    return "t looks like seconds since 1970; multiply it by 1000, or count milliseconds from 0";
  }
  return findTooFine("t", steps);
}

function findTooFine(column: string, durations: number[]): string | null {
  if (durations.length < FEWEST) return null;
  const [long] = quantiles(durations, [0.75]);
  if (long === 0) return `${column} hardly changes from row to row; save it with all its digits`;
  if (long >= SHORTEST_MS) return null;
  return `${column} is too fine for milliseconds; if it is in seconds, multiply it by 1000`;
}
