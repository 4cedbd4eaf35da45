import { type Motion, spanOfTimes } from "@stillme/schema";
import { quantileOfSorted } from "../math/statistics.js";
import { sizes } from "./window-shape.js";

/** A stride or a dropped phone is weightless for less than half of this. */
const SHORTEST_JUDGED_MS = 2000;
const FEWEST_JUDGED_SAMPLES = 10;
/** In m/s². With gravity, the median size stays well above this even in a run. */
const LOWEST_MEDIAN = 3;

/** What is plainly wrong with a batch's acceleration. A batch too short to tell passes. */
export function checkAcceleration({ t, ax, ay, az }: Motion): "in-g" | "no-gravity" | null {
  const all = sizes(ax, ay, az);
  // A blocked sensor reads zero: that is silence, and no mistake of units.
  const span = spanOfTimes(t.filter((_, row) => all[row] > 0));
  const sorted = all.filter((size) => size > 0).sort();
  if (!span || span.end - span.start < SHORTEST_JUDGED_MS) return null;
  if (sorted.length < FEWEST_JUDGED_SAMPLES) return null;
  const median = quantileOfSorted(sorted, 0.5);
  if (median >= LOWEST_MEDIAN) return null;
  return median > 0.75 && median < 1.5 ? "in-g" : "no-gravity";
}
