import { quantileOfSorted } from "./statistics.js";
import { transpose } from "./vectors.js";

export const NORMAL_CLIP = 3;
/** The share of a standard normal below −3, −2.5, …, 0. */
const LOWER_SHARES = [0.00135, 0.00621, 0.02275, 0.06681, 0.15866, 0.30854, 0.5];
const SHARES = [
  ...LOWER_SHARES,
  ...LOWER_SHARES.toReversed()
    .slice(1)
    .map((share) => 1 - share),
];
const STEP = (2 * NORMAL_CLIP) / (SHARES.length - 1);

/** For each feature in turn, its values at evenly spaced normal scores. */
export function fitKnots(rows: readonly Float32Array[]): Float32Array {
  return Float32Array.from(
    transpose(rows).flatMap((column) => {
      const sorted = column.filter(Number.isFinite).sort();
      return SHARES.map((share) => (sorted.length > 0 ? quantileOfSorted(sorted, share) : 0));
    }),
  );
}

/** The knots of some of the features. */
export function pickKnots(knots: Float32Array, features: Iterable<number>): Float32Array {
  const { length } = SHARES;
  return new Float32Array(
    [...features].flatMap((i) => [...knots.subarray(length * i, length * (i + 1))]),
  );
}

/** Maps each feature through its quantiles to a standard normal, clipped at ±3. */
export function toNormalScores(features: Float32Array, knots: Float32Array): Float32Array {
  const scores = new Float32Array(features.length);
  for (let feature = 0; feature < features.length; feature++) {
    const value = features[feature];
    const first = feature * SHARES.length;
    const last = first + SHARES.length - 1;
    // A feature that is missing or never varied says nothing: a score of zero adds to no product.
    if (Number.isNaN(value) || knots[first] === knots[last]) continue;
    scores[feature] = (placeAmong(knots, first, last, value) - first) * STEP - NORMAL_CLIP;
  }
  return scores;
}

/** A fractional index. A value that many share, as in a column of 0 and 1, takes their middle. */
function placeAmong(knots: Float32Array, first: number, last: number, value: number): number {
  if (value < knots[first]) return first;
  if (value > knots[last]) return last;
  let above = first;
  while (knots[above] < value) above++;
  if (knots[above] > value)
    return above - (knots[above] - value) / (knots[above] - knots[above - 1]);
  let lastTied = above;
  while (lastTied < last && knots[lastTied + 1] === value) lastTied++;
  return (above + lastTied) / 2;
}
