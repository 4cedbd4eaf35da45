import { kMeans } from "../math/k-means.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { clamp, mean, meanOfLargest } from "../math/statistics.js";
import { centroid, dot, multiply, subtract, transpose } from "../math/vectors.js";
import { DISTURBANCE_WEIGHT, disturbedFeatures, type StandardUnit } from "./units.js";

const OWN_POINTS = 96;
const MAX_UNITS = 400;
const MAX_DISTURBED_UNITS = 48;
const NEIGHBORS = 3;
/** In spreads, so that a few wild features cannot decide. */
const CLIP = 2;
/** One short sitting can make a feature look steadier than it will ever be again. */
const SPREAD_FLOOR = 0.05;
/** Keeps the score finite for a unit that the model has seen. */
const DISTANCE_FLOOR = 0.001;

interface Scaling {
  center: Float32Array;
  scale: Float32Array;
}

/** An owner alone: it holds nothing of anyone else. */
export interface SoloModel extends Scaling {
  kind: "solo";
  own: Quantized[];
}

/** Scales each feature by how much it varies for the owner, and with the phone's orientation. */
export function fitSoloModel(allUnits: StandardUnit[]): SoloModel {
  const units = pickEvenly(allUnits, MAX_UNITS);
  const rows = units.map(({ features }) => features);
  const center = centroid(rows);
  const variances = meanSquares(rows.map((row) => subtract(row, center)));

  const originals = pickEvenly(units, MAX_DISTURBED_UNITS);
  const changes = disturbedFeatures(originals).map((row, i) =>
    subtract(row, originals[i].features),
  );
  if (changes.length > 0) {
    for (const [i, square] of meanSquares(changes).entries()) {
      variances[i] += DISTURBANCE_WEIGHT * square;
    }
  }
  const scale = variances.map((variance) => Math.sqrt(variance) + SPREAD_FLOOR);
  const points = rows.map((row) => scaled(row, { center, scale }));
  return { kind: "solo", center, scale, own: kMeans(points, OWN_POINTS).map(quantize) };
}

/**
 * Scores by the mean squared distance per feature to the nearest own points, as −log. The distance
 * is in the features' own scale: in the owner's, a steady enrollment puts everyone far away, the
 * owner's next sitting too, and a varied one brings strangers close.
 */
export function soloScorer(model: SoloModel) {
  const own = model.own.map(dequantize);
  const squares = own.map((point) => dot(point, point));
  const logVariance = 2 * mean([...model.scale].map(Math.log));
  return ({ features }: StandardUnit): number => {
    const point = scaled(features, model);
    const closeness = multiply(own, point).map((product, i) => 2 * product - squares[i]);
    const distance = dot(point, point) - meanOfLargest(closeness, NEIGHBORS);
    return -Math.log(distance / point.length + DISTANCE_FLOOR) - logVariance;
  };
}

function scaled(features: Float32Array, { center, scale }: Scaling): Float32Array {
  const point = subtract(features, center);
  for (let i = 0; i < point.length; i++) point[i] = clamp(point[i] / scale[i], -CLIP, CLIP);
  return point;
}

function meanSquares(rows: Float32Array[]): Float32Array {
  return Float32Array.from(transpose(rows), (column) => dot(column, column) / rows.length);
}
