import type { FitControl, Person } from "../family.js";
import { kMeans } from "../math/k-means.js";
import { fitKnots, pickKnots, toNormalScores } from "../math/normal-scores.js";
import { quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { centroid, normalize, pickColumns, subtract } from "../math/vectors.js";
import { toBins } from "./column-odds.js";
import { commonColumns, usableColumns, valuesIn } from "./columns.js";
import { disturbedFeatures } from "./disturb.js";
import { covariance, fitProjection, fitWhitener } from "./projection.js";
import { project, spaceFormat } from "./space.js";
import { mostTelling, noisinessOf } from "./telling.js";
import { type Tuning, tuningFor } from "./tuning.js";
import type { StandardUnit } from "./units.js";

const MAX_UNITS = 6000;
const MAX_DISTURBED_UNITS = 2000;

export function fitSpace(cohort: Person<StandardUnit>[], control?: FitControl): Uint8Array {
  const share = Math.ceil(MAX_UNITS / cohort.length);
  const unitsByPerson = cohort.map(({ units }) => pickEvenly(units, share));
  const units = unitsByPerson.flat();
  const tuning = tuningFor(units[0]);
  const { columns, rowsByPerson } = tabulate(unitsByPerson);
  const { picked, noisiness, knots, scoresOf } = fitScores(rowsByPerson, tuning);
  const scoresByPerson = rowsByPerson.map((rows) => rows.map(scoresOf));

  const nuisance = ownVariation(scoresByPerson, tuning);
  if (tuning.disturbance) {
    const originals = pickEvenly(units, MAX_DISTURBED_UNITS);
    const changes = disturbedFeatures(originals, tuning.disturbance).map((features, index) =>
      subtract(scoresOf(features), scoresOf(originals[index].features)),
    );
    nuisance.add(covariance(changes).mul(tuning.disturbance.weight));
  }
  control?.signal?.throwIfAborted();
  const whitener = fitWhitener(
    nuisance,
    (feature) => tuning.shrinkage * (noisiness?.[feature] ?? 1) ** 2,
  );
  const projection = fitProjection(covariance(scoresByPerson.flat()), whitener, tuning.components);

  const centersEach = Math.round(tuning.backgroundPoints / cohort.length);
  const centersOf = (scores: Float32Array[]) => {
    if (columns) return kMeans(scores, centersEach);
    const points = scores.map((row) => project(row, projection));
    return kMeans(points, centersEach).map(normalize);
  };
  const people = cohort.map(({ id }, index) => ({
    id,
    centers: centersOf(scoresByPerson[index]).map(quantize),
    bins: tuning.columnOddsWeight ? toBins(rowsByPerson[index], scoresByPerson[index]) : null,
  }));
  control?.onProgress?.(1);
  return spaceFormat.encode({ columns, picked, knots, projection, people });
}

/** How a row becomes normal scores, of its most telling features alone if the tuning says so. */
function fitScores(rowsByPerson: Float32Array[][], { tellingFeatures }: Tuning) {
  const allKnots = fitKnots(rowsByPerson.flat());
  const allScoresOf = (row: Float32Array) => toNormalScores(row, allKnots);
  if (!tellingFeatures) return { picked: null, knots: allKnots, scoresOf: allScoresOf };
  const noisiness = noisinessOf(rowsByPerson.map((rows) => rows.map(allScoresOf)));
  const picked = mostTelling(noisiness, tellingFeatures);
  const knots = pickKnots(allKnots, picked);
  const scoresOf = (row: Float32Array) => toNormalScores(pickColumns(row, picked), knots);
  return { picked, noisiness: pickColumns(noisiness, picked), knots, scoresOf };
}

/** The covariance of how one person varies, from unit to unit and over stretches of their time. */
function ownVariation(scoresByPerson: Float32Array[][], { drift }: Tuning) {
  const deviations = scoresByPerson.map(centered);
  const variation = covariance(deviations.flat());
  if (!drift) return variation;
  const means = deviations.flatMap((rows) => stretchMeans(rows, drift.stretches));
  return variation.add(covariance(means).mul(drift.weight));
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
