import type { FitControl, Person } from "../family.js";
import { kMeans } from "../math/k-means.js";
import { fitKnots, toNormalScores } from "../math/normal-scores.js";
import { quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { centroid, normalize, subtract } from "../math/vectors.js";
import { commonColumns, usableColumns, valuesIn } from "./columns.js";
import { covariance, fitProjection } from "./projection.js";
import { project, spaceFormat } from "./space.js";
import { tuningFor } from "./tuning.js";
import { DISTURBANCE_WEIGHT, disturbedFeatures, type StandardUnit } from "./units.js";

const MAX_UNITS = 6000;
const MAX_DISTURBED_UNITS = 2000;

export function fitSpace(cohort: Person<StandardUnit>[], control?: FitControl): Uint8Array {
  const share = Math.ceil(MAX_UNITS / cohort.length);
  const unitsByPerson = cohort.map(({ units }) => pickEvenly(units, share));
  const units = unitsByPerson.flat();
  const { backgroundPoints, components, drift, shrinkage } = tuningFor(units[0]);
  const { columns, rowsByPerson } = tabulate(unitsByPerson);
  const knots = fitKnots(rowsByPerson.flat());
  const scoresByPerson = rowsByPerson.map((rows) => rows.map((row) => toNormalScores(row, knots)));

  const deviations = scoresByPerson.map(centered);
  const nuisance = covariance(deviations.flat());
  if (drift) {
    const means = deviations.flatMap((rows) => stretchMeans(rows, drift.stretches));
    nuisance.add(covariance(means).mul(drift.weight));
  }
  const originals = pickEvenly(units, MAX_DISTURBED_UNITS);
  const changes = disturbedFeatures(originals).map((features, index) =>
    subtract(toNormalScores(features, knots), toNormalScores(originals[index].features, knots)),
  );
  if (changes.length > 0) nuisance.add(covariance(changes).mul(DISTURBANCE_WEIGHT));
  control?.signal?.throwIfAborted();
  const total = covariance(scoresByPerson.flat());
  const projection = fitProjection(total, nuisance, { components, shrinkage });

  const centersEach = Math.round(backgroundPoints / cohort.length);
  const centersOf = (scores: Float32Array[]) => {
    if (columns) return kMeans(scores, centersEach);
    const points = scores.map((row) => project(row, projection));
    return kMeans(points, centersEach).map(normalize);
  };
  const people = cohort.map(({ id }, index) => ({
    id,
    centers: centersOf(scoresByPerson[index]).map(quantize),
  }));
  control?.onProgress?.(1);
  return spaceFormat.encode({ columns, knots, projection, people });
}

/** Each person's features as rows. A column that their device lacks or never changes is NaN. */
function tabulate(unitsByPerson: StandardUnit[][]) {
  if (unitsByPerson[0][0].signal === "motion") {
    const rowsByPerson = unitsByPerson.map((units) => units.map(({ features }) => features));
    return { columns: null, rowsByPerson };
  }
  const usable = unitsByPerson.map(usableColumns);
  const common = commonColumns(usable);
  // With nothing in common, one column that nobody has makes every model abstain.
  const columns = common.length > 0 ? common : [""];
  const rowsByPerson = unitsByPerson.map((units, person) => {
    const isUsable = columns.map((column) => usable[person].includes(column));
    return units.map((unit) =>
      valuesIn(unit, columns).map((value, index) => (isUsable[index] ? value : Number.NaN)),
    );
  });
  return { columns, rowsByPerson };
}

function centered(rows: Float32Array[]): Float32Array[] {
  const center = centroid(rows);
  return rows.map((row) => subtract(row, center));
}

function stretchMeans(rows: Float32Array[], stretches: number): Float32Array[] {
  const length = Math.ceil(rows.length / stretches);
  return Array.from({ length: Math.ceil(rows.length / length) }, (_, index) =>
    centroid(rows.slice(index * length, (index + 1) * length)),
  );
}
