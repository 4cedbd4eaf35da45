import type { Owner, RawScore } from "../family.js";
import { pickEvenly } from "../math/sampling.js";
import { clamp, mean, meanOfLargest } from "../math/statistics.js";
import { present, quantiles } from "../math/summaries.js";
import { transpose } from "../math/vectors.js";
import { type Column, covers, usableColumns, valuesIn, weighColumns } from "./columns.js";
import type { StandardUnit } from "./units.js";

const MAX_UNITS = 400;
const OWN_POINTS = 96;
const NEIGHBORS = 3;
/** Own points are stored in steps of this many deviations. */
const STEP = 1 / 16;
const MISSING = -128;
/** In deviations, so that a few wild features cannot decide. */
const CLIP = 4;
/** By a difference in steps. A table spares the inner loop a branch that is hard to predict. */
const DEVIATIONS = new Float32Array(256).map((_, steps) => Math.min(CLIP, STEP * steps));

interface Scaling {
  columns: Column[];
  center: Float32Array;
  scale: Float32Array;
}

/** An owner's strokes, entries or readings alone: it holds nothing of anyone else. */
export interface SoloColumnModel extends Scaling {
  kind: "solo-columns";
  weights: Float32Array;
  own: Int8Array[];
}

/** Scales each column by the owner's mean deviation from their median. */
export function fitSoloColumnModel(owner: Owner<StandardUnit>): SoloColumnModel {
  const units = pickEvenly(owner.units, MAX_UNITS);
  const columns = usableColumns(units);
  const table = transpose(units.map((unit) => valuesIn(unit, columns))).map(present);
  const center = Float32Array.from(table, (values) => quantiles(values, [0.5])[0]);
  const scale = Float32Array.from(table, (values, i) =>
    mean(values.map((value) => Math.abs(value - center[i]))),
  );
  const scaling = { columns, center, scale };
  const own = pickEvenly(units, OWN_POINTS).map((unit) =>
    toPoint(valuesIn(unit, columns), scaling),
  );
  const weights = weighColumns({ ...owner, units }, columns);
  return { kind: "solo-columns", ...scaling, weights, own };
}

/** Scores by the mean deviation from the nearest own points, in the columns that both have. */
export function soloColumnScorer(model: SoloColumnModel) {
  const { columns, weights, own } = model;
  return (unit: StandardUnit): RawScore => {
    const values = valuesIn(unit, columns);
    if (!covers(values, weights)) return null;
    const point = toPoint(values, model);
    const closeness = Float32Array.from(own, (other) => -distance(point, other, weights));
    return meanOfLargest(closeness, NEIGHBORS);
  };
}

function distance(a: Int8Array, b: Int8Array, weights: Float32Array): number {
  let sum = 0;
  let total = 0;
  for (let i = 0; i < a.length; i++) {
    if (a[i] === MISSING || b[i] === MISSING) continue;
    sum += weights[i] * DEVIATIONS[Math.abs(a[i] - b[i])];
    total += weights[i];
  }
  return total > 0 ? sum / total : CLIP;
}

function toPoint(values: Float32Array, { center, scale }: Scaling): Int8Array {
  return new Int8Array(values.length).map((_, i) => {
    const steps = Math.round((values[i] - center[i]) / scale[i] / STEP);
    return Number.isNaN(steps) ? MISSING : clamp(steps, -127, 127);
  });
}
