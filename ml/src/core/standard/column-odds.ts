import { NORMAL_CLIP } from "../math/normal-scores.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";

// A place shows as a narrow range of one column, such as an altitude. A kernel over all columns
// blurs that, so each column also gets a fine histogram of its own.

const BINS = 61;
const MISSING = 255;
/** A value also counts for its neighbors by this much. */
const BLUR = 0.5;
/** The share of an owner's later values that fall where other people's do. */
const NOVELTY = 0.2;

/** For each column in turn, the log-odds of the owner in each bin. */
export type ColumnOdds = Quantized;

/** The bins of units' normal scores, end to end. Their `rows` of values say which are missing. */
export function toBins(rows: Float32Array[], scores: Float32Array[]): Uint8Array {
  const columns = rows[0]?.length ?? 0;
  const bins = new Uint8Array(rows.length * columns).fill(MISSING);
  for (const [unit, values] of rows.entries()) {
    for (let column = 0; column < columns; column++) {
      if (Number.isNaN(values[column])) continue;
      const share = (scores[unit][column] / NORMAL_CLIP + 1) / 2;
      bins[unit * columns + column] = Math.round(share * (BINS - 1));
    }
  }
  return bins;
}

/** From each person's bins. A unit's odds add up to their weighted mean, times `scale`. */
export function fitColumnOdds(
  own: Uint8Array,
  others: Uint8Array[],
  weights: Float32Array,
  scale: number,
): ColumnOdds {
  const columns = weights.length;
  const owner = histograms([own], columns);
  const background = histograms(others, columns);
  // As if one more person had every value: a small cohort must not make a value look unique.
  const unseen = 1 / BINS / (others.length + 1);
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  return quantize(
    owner.map((share, i) => {
      const odds = NOVELTY + ((1 - NOVELTY) * share) / (background[i] + unseen);
      return ((scale * weights[Math.floor(i / BINS)]) / total) * Math.log(odds);
    }),
  );
}

/** A missing column adds nothing. */
export function columnOddsScorer(stored: ColumnOdds) {
  const odds = dequantize(stored);
  return (bins: Uint8Array): number =>
    bins.reduce((sum, bin, column) => (bin === MISSING ? sum : sum + odds[BINS * column + bin]), 0);
}

/** For each column, the share of its values in each bin. Each person who has it counts alike. */
function histograms(people: Uint8Array[], columns: number): Float32Array {
  const shares = new Float32Array(BINS * columns);
  for (let column = 0; column < columns; column++) {
    const ofColumn = shares.subarray(BINS * column, BINS * (column + 1));
    for (const bins of people) {
      let count = 0;
      for (let i = column; i < bins.length; i += columns) if (bins[i] !== MISSING) count++;
      for (let i = column; i < bins.length; i += columns) {
        const bin = bins[i];
        if (bin === MISSING) continue;
        ofColumn[bin] += 1 / count;
        ofColumn[Math.max(0, bin - 1)] += BLUR / count;
        ofColumn[Math.min(BINS - 1, bin + 1)] += BLUR / count;
      }
    }
    const total = ofColumn.reduce((sum, share) => sum + share, 0) || 1;
    for (let bin = 0; bin < BINS; bin++) ofColumn[bin] /= total;
  }
  return shares;
}
