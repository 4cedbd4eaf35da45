import { type Motion, spanOfTimes } from "@stillme/schema";
import { mean, quantileOfSorted } from "../math/statistics.js";
import { PERIOD_MS } from "./resampler.js";
import { sizes, WINDOW_FRAMES } from "./window-shape.js";

/** In m/s². Over a second, the median size with gravity stays above 4.5 even in a run. */
const LOWEST_MEDIAN = 3;
const ABOUT_ONE_G = [0.75, 1.5];
/** A runner is weightless for a moment in each stride, and a dropped phone for longer. */
const SHORTEST_MS = { "in-g": 900, "no-gravity": 1900 };
const FEWEST_SAMPLES = 5;

/** What is plainly wrong with a batch's acceleration. A batch too short to tell passes. */
export function checkAcceleration({ t, ax, ay, az }: Motion): "in-g" | "no-gravity" | null {
  const all = sizes(ax, ay, az);
  // Every batch comes here, and nearly all are fine, so those are spared the sort.
  let heavy = 0;
  for (let row = 0; row < all.length; row++) if (all[row] >= LOWEST_MEDIAN) heavy++;
  if (heavy > all.length / 2) return null;
  // A blocked sensor reads zero: that is silence, and no mistake of units.
  const isReading = (_: number, row: number) => all[row] > 0;
  const span = spanOfTimes(t.filter(isReading));
  const sorted = all.filter(isReading).sort();
  if (!span || sorted.length < FEWEST_SAMPLES) return null;
  const median = quantileOfSorted(sorted, 0.5);
  if (median >= LOWEST_MEDIAN) return null;

  // A walk with no gravity can have a median of 1 too, but its samples point every way.
  const steadyPart = Math.hypot(...[ax, ay, az].map((axis) => mean(axis.filter(isReading))));
  const isInG = median > ABOUT_ONE_G[0] && median < ABOUT_ONE_G[1] && steadyPart > median / 3;
  const problem = isInG ? "in-g" : "no-gravity";
  return span.end - span.start >= SHORTEST_MS[problem] ? problem : null;
}

/** For a stream whose batches are each too short to tell. */
export function checkWindow({
  axes,
}: {
  axes: Float32Array;
}): ReturnType<typeof checkAcceleration> {
  const [ax, ay, az] = [0, 1, 2].map((axis) =>
    axes.subarray(axis * WINDOW_FRAMES, (axis + 1) * WINDOW_FRAMES),
  );
  return checkAcceleration({
    t: Float64Array.from(ax, (_, frame) => frame * PERIOD_MS),
    ax,
    ay,
    az,
  });
}
