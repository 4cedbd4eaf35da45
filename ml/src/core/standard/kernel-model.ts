import type { Owner, RawScore } from "../family.js";
import { leftOutFor } from "../left-out.js";
import { solvePositiveDefinite } from "../math/conjugate-gradient.js";
import { kMeans } from "../math/k-means.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { meanOfLargest } from "../math/statistics.js";
import { multiply, normalize } from "../math/vectors.js";
import { memoize } from "../memoize.js";
import { type ColumnOdds, columnOddsScorer, fitColumnOdds } from "./column-odds.js";
import { weighColumns } from "./columns.js";
import { binsIn, decodeSpace, openSpace } from "./space.js";
import { tuningFor } from "./tuning.js";
import type { StandardUnit } from "./units.js";

const MAX_OWN_UNITS = 1000;
const OWN_NEIGHBORS = 3;

/** An owner against the background of a shared space. */
export interface KernelModel {
  kind: "kernel";
  /** The part of each of the space's columns, if it has any. */
  columnWeights: Float32Array | null;
  own: Quantized[];
  /** Which of the space's background points the model uses. */
  others: Uint16Array;
  /** One for each of `own`, then one for each of `others`. */
  weights: Float32Array;
  sharpness: number;
  backgroundNeighbors: number;
  columnOdds: ColumnOdds | null;
}

/** Kernel ridge regression of the owner's points against the background's, whose target is 0. */
export function fitKernelModel(owner: Owner<StandardUnit>, shared: Uint8Array): KernelModel {
  const stored = decodeSpace(shared);
  const columnWeights = stored.columns && weighColumns(owner, stored.columns);
  const space = openSpace(shared, columnWeights);
  const tuning = tuningFor(owner.units[0]);
  const { sharpness, ridge, backgroundNeighbors, columnOddsWeight } = tuning;
  const leftOut = leftOutFor(owner);
  const others = space.personOf.flatMap((id, index) => (leftOut.has(id) ? [] : [index]));
  const units = pickEvenly(owner.units, MAX_OWN_UNITS);
  const points = units.flatMap((unit) => space.place(unit)?.point ?? []);
  const own = kMeans(points, tuning.ownPoints).map(normalize);

  const size = own.length + others.length;
  const system = Array.from({ length: size }, () => new Float32Array(size));
  const link = (i: number, j: number, cosine: number) => {
    system[i][j] = system[j][i] = kernel(cosine, sharpness) + (i === j ? ridge : 0);
  };
  const everyPoint = [...own, ...others.map((index) => space.background[index])];
  for (let i = 0; i < own.length; i++) {
    const cosines = multiply(everyPoint.slice(i), own[i]);
    for (let j = i; j < size; j++) link(i, j, cosines[j - i]);
  }
  for (let i = 0; i < others.length; i++) {
    const cosines = space.backgroundCosines()[others[i]];
    for (let j = 0; j <= i; j++) link(own.length + i, own.length + j, cosines[others[j]]);
  }
  const targets = new Float32Array(size).fill(tuning.regressionWeight, 0, own.length);
  const othersBins = stored.people.flatMap(({ id, bins }) =>
    bins && !leftOut.has(id) ? [bins] : [],
  );
  return {
    kind: "kernel",
    columnWeights,
    own: own.map(quantize),
    others: new Uint16Array(others),
    weights: solvePositiveDefinite(system, targets),
    sharpness,
    backgroundNeighbors,
    columnOdds:
      columnWeights && columnOddsWeight
        ? fitColumnOdds(binsIn(stored, units), othersBins, columnWeights, columnOddsWeight)
        : null,
  };
}

export function kernelScorer(model: KernelModel) {
  const { others, weights, sharpness, backgroundNeighbors } = model;
  const oddsOf = model.columnOdds && columnOddsScorer(model.columnOdds);
  const own = model.own.map(dequantize);
  const spaceIn = memoize((shared: Uint8Array) => openSpace(shared, model.columnWeights));
  return (unit: StandardUnit, shared: Uint8Array | null): RawScore => {
    if (!shared) throw new RangeError("The model needs the space that it was fitted in");
    const placement = spaceIn(shared).place(unit);
    if (!placement || own.length === 0) return null;
    const { point, toBackground } = placement;
    const toOwn = multiply(own, point);
    const toOthers = new Float32Array(others.length);
    let regression = 0;
    for (let i = 0; i < own.length; i++) regression += weights[i] * kernel(toOwn[i], sharpness);
    for (let i = 0; i < others.length; i++) {
      toOthers[i] = toBackground[others[i]];
      regression += weights[own.length + i] * kernel(toOthers[i], sharpness);
    }
    const margin =
      meanOfLargest(toOwn, OWN_NEIGHBORS) - meanOfLargest(toOthers, backgroundNeighbors);
    return regression + margin + (oddsOf?.(binsIn(decodeSpace(shared), [unit])) ?? 0);
  };
}

function kernel(cosine: number, sharpness: number): number {
  return Math.exp(sharpness * (cosine - 1));
}
