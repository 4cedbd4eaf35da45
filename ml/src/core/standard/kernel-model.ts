import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Owner } from "../family.js";
import { kMeans } from "../math/k-means.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { meanOfLargest } from "../math/statistics.js";
import { gram, multiply, normalize } from "../math/vectors.js";
import type { Space } from "./space.js";
import type { StandardUnit } from "./units.js";

const OWN_POINTS = 128;
const MAX_OWN_UNITS = 1000;
const KERNEL_SHARPNESS = 3;
const RIDGE = 0.3;
const REGRESSION_WEIGHT = 0.5;
const OWN_NEIGHBORS = 3;
const BACKGROUND_NEIGHBORS = 12;

/** An owner against the background of a shared space. */
export interface KernelModel {
  kind: "kernel";
  own: Quantized[];
  /** Which of the space's background points the model uses. */
  others: Uint16Array;
  /** One for each of `own`, then one for each of `others`. */
  weights: Float32Array;
}

/** Kernel ridge regression of the owner's points (1) against the background's (0). */
export function fitKernelModel(owner: Owner<StandardUnit>, space: Space): KernelModel {
  const leftOut = new Set([owner.id, ...(owner.heldOut ?? [])]);
  const others = space.personOf.flatMap((id, index) => (leftOut.has(id) ? [] : [index]));
  const points = pickEvenly(owner.units, MAX_OWN_UNITS).map((unit) => space.place(unit).point);
  const own = kMeans(points, OWN_POINTS).map(normalize);

  const cosines = gram([...own, ...others.map((index) => space.background[index])]);
  const system = new Matrix(cosines.map((row) => row.map(kernel)));
  for (let i = 0; i < system.rows; i++) system.set(i, i, system.get(i, i) + RIDGE);
  const targets = Matrix.columnVector(cosines.map((_, index) => (index < own.length ? 1 : 0)));
  const weights = new Float32Array(new CholeskyDecomposition(system).solve(targets).to1DArray());
  return { kind: "kernel", own: own.map(quantize), others: new Uint16Array(others), weights };
}

export function kernelScorer(model: KernelModel) {
  const { others, weights } = model;
  const own = model.own.map(dequantize);
  return (unit: StandardUnit, space: Space): number => {
    const { point, toBackground } = space.place(unit);
    const toOwn = multiply(own, point);
    const toOthers = new Float32Array(others.length);
    let regression = 0;
    for (let i = 0; i < own.length; i++) regression += weights[i] * kernel(toOwn[i]);
    for (let i = 0; i < others.length; i++) {
      toOthers[i] = toBackground[others[i]];
      regression += weights[own.length + i] * kernel(toOthers[i]);
    }
    const margin =
      meanOfLargest(toOwn, OWN_NEIGHBORS) - meanOfLargest(toOthers, BACKGROUND_NEIGHBORS);
    return REGRESSION_WEIGHT * regression + margin;
  };
}

function kernel(cosine: number): number {
  return Math.exp(KERNEL_SHARPNESS * (cosine - 1));
}
