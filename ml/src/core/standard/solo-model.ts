import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { kMeans } from "../math/k-means.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { clamp, mean, meanOfLargest } from "../math/statistics.js";
import { centroid, dot, gram, meanSquares, multiply, subtract } from "../math/vectors.js";
import { isMoving } from "../motion/window-shape.js";
import { disturbedFeatures } from "./disturb.js";
import { toRows } from "./projection.js";
import { tuningFor } from "./tuning.js";
import type { StandardUnit } from "./units.js";

const OWN_POINTS = 80;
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

/** Scales each feature by how much it varies for the owner, and under a disturbance. */
export function fitSoloModel(allUnits: StandardUnit[]): SoloModel {
  const units = pickEvenly(allUnits, MAX_UNITS);
  const rows = units.map(({ features }) => features);
  const center = centroid(rows);
  const variances = meanSquares(rows.map((row) => subtract(row, center)));

  const { disturbance } = tuningFor(units[0]);
  // Alone, a still owner has little but posture to be known by.
  if (disturbance && isMoving(units[0].context)) {
    const originals = pickEvenly(units, MAX_DISTURBED_UNITS);
    const changes = disturbedFeatures(originals, disturbance).map((row, i) =>
      subtract(row, originals[i].features),
    );
    for (const [i, square] of meanSquares(changes).entries()) {
      variances[i] += disturbance.weight * square;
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
  const distancesTo = discountedDistances(own);
  const logVariance = 2 * mean([...model.scale].map(Math.log));
  return ({ features }: StandardUnit): number => {
    const point = scaled(features, model);
    const distance = -meanOfLargest(
      distancesTo(point).map((square) => -square),
      NEIGHBORS,
    );
    return -Math.log(distance / point.length + DISTANCE_FLOOR) - logVariance;
  };
}

/**
 * Squared Mahalanobis distances to the points, under the identity plus their own covariance:
 * features that move together for the owner count once. By Woodbury's identity, that needs only the
 * products with the points, and the inverse of a matrix of their count.
 */
function discountedDistances(points: Float32Array[]) {
  const count = points.length;
  const identity = Matrix.eye(count);
  const system = Matrix.mul(identity, count).add(new Matrix(gram(points)));
  const inverse = toRows(new CholeskyDecomposition(system).solve(identity));
  const squares = inverse.map((row, i) => count * (1 - count * row[i]));
  return (point: Float32Array): Float32Array => {
    const products = multiply(points, point);
    const parts = multiply(inverse, products);
    const square = dot(point, point) - dot(products, parts);
    return parts.map((part, i) => Math.max(0, square - 2 * count * part + squares[i]));
  };
}

function scaled(features: Float32Array, { center, scale }: Scaling): Float32Array {
  const point = subtract(features, center);
  for (let i = 0; i < point.length; i++) point[i] = clamp(point[i] / scale[i], -CLIP, CLIP);
  return point;
}
