import { CholeskyDecomposition, inverse, Matrix } from "ml-matrix";
import { quantile } from "../math/statistics.js";
import { centroid, dot, multiply } from "../math/vectors.js";
import { covariance } from "../standard/projection.js";
import { runsOf } from "./examples.js";
import { CLIP } from "./inputs.js";
import type { Rows } from "./regression.js";

/** How many strokes of one kind make a mean that can be judged in full. */
export const FAMILIAR_RUN = 10;
/** The share of held-out people's runs that count as familiar. */
const FAMILIAR_SHARE = 0.95;
const RIDGE = 0.003;
/** One feature whose mean over a few strokes is nearly at the clip is unfamiliar by itself. */
const EXTREME = { size: 0.9 * CLIP, strokes: 3 };

/**
 * Where the mean of a run of the examples' strokes lies. Another screen or app shifts it in
 * directions in which people hardly differ, which no single stroke shows.
 */
export interface Familiarity {
  whitener: Float32Array[];
  limit: number;
}

/** Needs people in two turns or more, each with a whole run. */
export function fitFamiliarity(people: readonly Rows[], turns: number): Familiarity {
  const meansOf = (isChosen: (person: Rows) => boolean) =>
    people.filter(isChosen).flatMap(({ rows }) => runsOf(rows, FAMILIAR_RUN).map(centroid));
  const heldOut = Array.from({ length: turns }, (_, turn) => {
    const whitener = whitenerOf(meansOf((person) => person.turn !== turn));
    return meansOf((person) => person.turn === turn).map((run) => distanceOf(whitener, run));
  });
  return {
    whitener: whitenerOf(meansOf(() => true)),
    limit: quantile(heldOut.flat(), FAMILIAR_SHARE),
  };
}

/** Above 1 is unfamiliar. The mean of a few strokes strays further by chance, and counts for less. */
export function strangenessOf(
  { whitener, limit }: Familiarity,
  center: Float32Array,
  strokes: number,
): number {
  const distance = distanceOf(whitener, center) * Math.min(1, strokes / FAMILIAR_RUN);
  const extremeness = (Math.max(...center.map(Math.abs)) / EXTREME.size) ** 2;
  return Math.max(
    distance / Math.max(limit, RIDGE),
    extremeness * Math.min(1, strokes / EXTREME.strokes),
  );
}

function whitenerOf(means: Float32Array[]): Float32Array[] {
  const shrunk = covariance(means).add(Matrix.eye(means[0].length).mul(RIDGE));
  const whitener = inverse(new CholeskyDecomposition(shrunk).lowerTriangularMatrix);
  return whitener.to2DArray().map((row) => new Float32Array(row));
}

function distanceOf(whitener: Float32Array[], center: Float32Array): number {
  const whitened = multiply(whitener, center);
  return dot(whitened, whitened);
}
