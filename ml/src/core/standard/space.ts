import { byteFormat } from "../byte-format.js";
import type { FitControl, Person } from "../family.js";
import { kMeans } from "../math/k-means.js";
import { fitKnots, toNormalScores } from "../math/normal-scores.js";
import { dequantize, type Quantized, quantize } from "../math/quantize.js";
import { pickEvenly } from "../math/sampling.js";
import { centroid, gram, multiply, normalize, subtract } from "../math/vectors.js";
import { memoize } from "../memoize.js";
import { covariance, fitProjection } from "./projection.js";
import { tuningFor } from "./tuning.js";
import { DISTURBANCE_WEIGHT, disturbedFeatures, type StandardUnit } from "./units.js";

const BACKGROUND_POINTS = 256;
const MAX_UNITS = 6000;
const MAX_DISTURBED_UNITS = 2000;

interface Embedding {
  knots: Float32Array;
  projection: Float32Array[];
}

interface StoredSpace extends Embedding {
  /** Kept by person, so that anyone can be left out of a fit. */
  people: { id: string; centers: Quantized[] }[];
}

const spaceFormat = byteFormat<StoredSpace>("The standard family's space", 1);

export function fitSpace(cohort: Person<StandardUnit>[], control?: FitControl): Uint8Array {
  const share = Math.ceil(MAX_UNITS / cohort.length);
  const unitsByPerson = cohort.map(({ units }) => pickEvenly(units, share));
  const units = unitsByPerson.flat();
  const knots = fitKnots(units.map(({ features }) => features));
  const scoresOf = memoize(({ features }: StandardUnit) => toNormalScores(features, knots));

  const nuisance = covariance(unitsByPerson.flatMap((own) => centered(own.map(scoresOf))));
  const originals = pickEvenly(units, MAX_DISTURBED_UNITS);
  const changes = disturbedFeatures(originals).map((features, index) =>
    subtract(toNormalScores(features, knots), scoresOf(originals[index])),
  );
  if (changes.length > 0) nuisance.add(covariance(changes).mul(DISTURBANCE_WEIGHT));
  control?.signal?.throwIfAborted();
  const projection = fitProjection(
    covariance(units.map(scoresOf)),
    nuisance,
    tuningFor(units[0]).components,
  );

  const centersEach = Math.round(BACKGROUND_POINTS / cohort.length);
  const people = cohort.map(({ id }, index) => {
    const points = unitsByPerson[index].map((unit) => embed(unit, { knots, projection }));
    return { id, centers: kMeans(points, centersEach).map(normalize).map(quantize) };
  });
  control?.onProgress?.(1);
  return spaceFormat.encode({ knots, projection, people });
}

/** A unit as a direction in the space, with its cosine to each background point. */
export interface Placement {
  point: Float32Array;
  toBackground: Float32Array;
}

export interface Space {
  background: Float32Array[];
  /** The cosine of each pair of background points. Only fitting needs it. */
  backgroundCosines(): Float32Array[];
  /** Whose each background point is. */
  personOf: string[];
  /** Remembered per unit, since calibration and evaluation score a unit against many models. */
  place(unit: StandardUnit): Placement;
}

export const openSpace = memoize((bytes: Uint8Array): Space => {
  const stored = spaceFormat.decode(bytes);
  const background = stored.people.flatMap(({ centers }) => centers.map(dequantize));
  let cosines: Float32Array[] | undefined;
  return {
    background,
    backgroundCosines: () => (cosines ??= gram(background)),
    personOf: stored.people.flatMap(({ id, centers }) => centers.map(() => id)),
    place: memoize((unit) => {
      const point = embed(unit, stored);
      return { point, toBackground: multiply(background, point) };
    }),
  };
});

function embed({ features }: StandardUnit, { knots, projection }: Embedding): Float32Array {
  return normalize(multiply(projection, toNormalScores(features, knots)));
}

function centered(rows: Float32Array[]): Float32Array[] {
  const center = centroid(rows);
  return rows.map((row) => subtract(row, center));
}
