import { groupOf } from "../context/readings.js";
import type { Owner, RawScore } from "../family.js";
import { fitKnots, toNormalScores } from "../math/normal-scores.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { dot, multiply } from "../math/vectors.js";
import { type Column, covers, usableColumns, valuesIn, weighColumns } from "../standard/columns.js";
import type { StandardUnit } from "../standard/units.js";
import { personalFeatures } from "./personal-features.js";
import { kernelOf, solveSvm, squaredDistances } from "./svm.js";

const MAX_OWN_UNITS = 400;
const COST = 3;
/** The kernel's γ, times the number of columns. */
const SHARPNESS = 1;

/** It holds some units of other people, as support vectors. */
export interface SvmModel {
  columns: Column[];
  knots: Float32Array;
  supports: Quantized[];
  weights: Float32Array;
}

/** Without `fixed` groups of context columns, it uses the owner's best. */
export function fitSvmModel(
  owner: Owner<StandardUnit>,
  others: StandardUnit[],
  fixed?: readonly string[],
): SvmModel {
  const own = pickEvenly(owner.units, MAX_OWN_UNITS);
  const tabulate = (columns: Column[]) => {
    const values = [...own, ...others].map((unit) => valuesIn(unit, columns));
    const knots = fitKnots(values);
    return { knots, rows: values.map((row) => toNormalScores(row, knots)) };
  };
  const usable = usableColumns(own);
  const inUse = weighColumns(owner, usable);
  let columns = usable.filter((_, index) => inUse[index] > 0);
  if (own[0].signal === "context") {
    const names = columns.map(String);
    const best = () => {
      const { rows } = tabulate(names);
      const table = {
        columns: names,
        own: rows.slice(0, own.length),
        others: rows.slice(own.length),
      };
      return personalFeatures(table, owner.featureWeights ?? {});
    };
    const groups = fixed ?? best();
    columns = names.filter((name) => groups.includes(groupOf(name)));
  }

  const { knots, rows } = tabulate(columns);
  const gamma = gammaOf(columns);
  const kernel = squaredDistances(rows).map((row) => row.map((each) => kernelOf(each, gamma)));
  // Both sides weigh the same in all.
  const costs = rows.map((_, index) =>
    index < own.length ? (COST * others.length) / own.length : -COST,
  );
  const { weights } = solveSvm(kernel, costs);
  return {
    columns,
    knots,
    supports: rows.filter((_, index) => weights[index] !== 0).map(quantize),
    weights: Float32Array.from(weights.filter((weight) => weight !== 0)),
  };
}

/** The decision value, which is above 0 on the owner's side. */
export function svmScorer({ columns, knots, supports, weights }: SvmModel) {
  const points = supports.map(dequantize);
  const squares = points.map((point) => dot(point, point));
  const everyColumn = new Float32Array(columns.length).fill(1);
  const gamma = gammaOf(columns);
  return (unit: StandardUnit): RawScore => {
    const values = valuesIn(unit, columns);
    if (!covers(values, everyColumn)) return null;
    const row = toNormalScores(values, knots);
    const square = dot(row, row);
    return multiply(points, row).reduce(
      (sum, product, i) => sum + weights[i] * kernelOf(square + squares[i] - 2 * product, gamma),
      0,
    );
  };
}

function gammaOf(columns: Column[]): number {
  return SHARPNESS / Math.max(1, columns.length);
}
