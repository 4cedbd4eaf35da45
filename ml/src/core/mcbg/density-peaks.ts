import { mean, quantile } from "../math/statistics.js";

export type Spot = [x: number, y: number];

/** The cutoff is the distance within which this share of all pairs lie. */
const NEIGHBOR_SHARE = 0.1;
/** A peak is at least so many cutoffs away from any denser spot. */
const LEAST_CUTOFFS_APART = 3;

/** The two quantities of Rodriguez and Laio's clustering by density peaks, for each spot. */
export function measureDensity(spots: readonly Spot[]) {
  const distances = spots.map((from) => spots.map((to) => distanceBetween(from, to)));
  const pairs = distances.flatMap((row, index) => row.slice(0, index)).filter((each) => each > 0);
  const cutoff = pairs.length > 0 ? quantile(pairs, NEIGHBOR_SHARE) : 1;
  const densities = distances.map((row) =>
    row.reduce((sum, distance) => sum + Math.exp(-((distance / cutoff) ** 2)), -1),
  );
  // Of two spots that are as dense, the earlier counts as the denser.
  const isDenser = (a: number, b: number) => (densities[a] - densities[b] || b - a) > 0;
  const toDenser = distances.map((row, index) =>
    Math.min(...row.filter((_, other) => isDenser(other, index))),
  );
  return { cutoff, densities, toDenser };
}

/** The centers of the clusters: spots that are dense, and far from any that is denser. */
export function densityPeaks(spots: readonly Spot[]): Spot[] {
  const { cutoff, densities, toDenser } = measureDensity(spots);
  const least = mean(densities) / 2;
  return spots.filter(
    (_, index) => densities[index] >= least && toDenser[index] > LEAST_CUTOFFS_APART * cutoff,
  );
}

export function distanceBetween([x, y]: Spot, [toX, toY]: Spot): number {
  return Math.sqrt((toX - x) ** 2 + (toY - y) ** 2);
}
