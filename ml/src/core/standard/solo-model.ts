import { kMeans } from "../math/k-means.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { meanOfLargest, spread } from "../math/statistics.js";
import { centroid, dot, multiply, subtract, transpose } from "../math/vectors.js";
import { disturbedFeatures, type StandardUnit } from "./units.js";

/** An owner alone: it holds nothing of anyone else. */
export interface SoloModel {
  kind: "solo";
  center: Float32Array;
  scale: Float32Array;
  own: Quantized[];
}

export function fitSoloModel(all: StandardUnit[]): SoloModel {
  const units = pickEvenly(all, 400);
  const rows = units.map(({ features }) => features);
  const center = centroid(rows);
  const varied = [...rows, ...disturbedFeatures(pickEvenly(units, 100))];
  const scale = Float32Array.from(transpose(varied), (column) => spread(column) + 0.01);
  const points = rows.map((row) => subtract(row, center).map((value, i) => value / scale[i]));
  return { kind: "solo", center, scale, own: kMeans(points, 96).map(quantize) };
}

export function soloScorer({ center, scale, ...model }: SoloModel) {
  const own = model.own.map(dequantize);
  const squares = own.map((point) => dot(point, point));
  return ({ features }: StandardUnit): number => {
    const point = subtract(features, center).map((value, i) => value / scale[i]);
    const closeness = multiply(own, point).map((product, i) => 2 * product - squares[i]);
    return -Math.log(1 + dot(point, point) - meanOfLargest(closeness, 3));
  };
}
