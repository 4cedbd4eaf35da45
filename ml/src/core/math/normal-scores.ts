import { quantileOfSorted } from "./statistics.js";
import { transpose } from "./vectors.js";

const CLIP = 3;
/** The share of a standard normal below −3, −2.5, …, 0. */
const LOWER_SHARES = [0.00135, 0.00621, 0.02275, 0.06681, 0.15866, 0.30854, 0.5];
const SHARES = [
  ...LOWER_SHARES,
  ...LOWER_SHARES.toReversed()
    .slice(1)
    .map((share) => 1 - share),
];
const STEP = (2 * CLIP) / (SHARES.length - 1);

/** For each feature in turn, its values at evenly spaced normal scores. */
export function fitKnots(rows: readonly Float32Array[]): Float32Array {
  return Float32Array.from(
    transpose(rows).flatMap((column) => {
      column.sort();
      return SHARES.map((share) => quantileOfSorted(column, share));
    }),
  );
}

/** Maps each feature through its quantiles to a standard normal, clipped at ±3. */
export function toNormalScores(features: Float32Array, knots: Float32Array): Float32Array {
  const scores = new Float32Array(features.length);
  for (let feature = 0; feature < features.length; feature++) {
    const value = features[feature];
    const first = feature * SHARES.length;
    const last = first + SHARES.length - 1;
    // A feature that never varied says nothing, and stays zero.
    if (knots[first] === knots[last]) continue;
    if (value <= knots[first]) scores[feature] = -CLIP;
    else if (value >= knots[last]) scores[feature] = CLIP;
    else {
      let below = first;
      while (knots[below + 1] < value) below++;
      const between = (value - knots[below]) / (knots[below + 1] - knots[below]);
      scores[feature] = (below - first + between) * STEP - CLIP;
    }
  }
  return scores;
}
