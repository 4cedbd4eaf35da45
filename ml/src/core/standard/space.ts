import { byteFormat } from "../byte-format.js";
import { toNormalScores } from "../math/normal-scores.js";
import { dequantize, type Quantized } from "../math/quantize.js";
import { gram, multiply, normalize, pickColumns } from "../math/vectors.js";
import { memoize } from "../memoize.js";
import { toBins } from "./column-odds.js";
import { type Column, covers, valuesIn } from "./columns.js";
import type { StandardUnit } from "./units.js";

export interface StoredSpace {
  /** Null for motion, whose windows have every feature. */
  columns: Column[] | null;
  /** Which of a window's features count, if not all. */
  picked: Uint16Array | null;
  knots: Float32Array;
  projection: Float32Array[];
  /**
   * Kept by person, so that anyone can be left out of a fit. With `columns` the centers are normal
   * scores that are not yet projected, since each owner weighs the columns in their own way.
   */
  people: { id: string; centers: Quantized[]; bins: Uint8Array | null }[];
}

export const spaceFormat = byteFormat<StoredSpace>("The standard family's space", 3);
export const decodeSpace = memoize(spaceFormat.decode);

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
  /** Null for a unit that lacks too many columns. */
  place(unit: StandardUnit): Placement | null;
}

/** Most owners use the same columns, so the last view of each space is kept for the next. */
const lastViews = new WeakMap<StoredSpace, { weights: Float32Array; space: Space }>();

/** The space as a model sees it that has these weights for its columns, or none for motion. */
export function openSpace(bytes: Uint8Array, weights: Float32Array | null): Space {
  const stored = decodeSpace(bytes);
  if (!stored.columns || !weights) return openWhole(stored);
  const last = lastViews.get(stored);
  if (last?.weights.every((weight, i) => weight === weights[i])) return last.space;
  const space = openWeighted(stored, stored.columns, weights);
  lastViews.set(stored, { weights, space });
  return space;
}

/** The bins of units' columns, end to end. */
export function binsIn({ columns, knots }: StoredSpace, units: StandardUnit[]): Uint8Array {
  const rows = units.map((unit) => valuesIn(unit, columns ?? []));
  return toBins(
    rows,
    rows.map((row) => toNormalScores(row, knots)),
  );
}

function openWeighted(stored: StoredSpace, columns: Column[], weights: Float32Array): Space {
  const { knots, projection } = stored;
  const scale = weights.map(Math.sqrt);
  const embed = (scores: Float32Array) => {
    for (let i = 0; i < scores.length; i++) scores[i] *= scale[i];
    return project(scores, projection);
  };
  return spaceOf(stored, embed, (unit) => {
    const values = valuesIn(unit, columns);
    return covers(values, weights) ? embed(toNormalScores(values, knots)) : null;
  });
}

/** Remembers each unit's place, since calibration and evaluation score it against many models. */
const openWhole = memoize((stored: StoredSpace): Space => {
  const { picked, knots, projection } = stored;
  const space = spaceOf(
    stored,
    (center) => center,
    ({ features }) =>
      project(toNormalScores(picked ? pickColumns(features, picked) : features, knots), projection),
  );
  return { ...space, place: memoize(space.place) };
});

function spaceOf(
  { people }: StoredSpace,
  pointOfCenter: (center: Float32Array) => Float32Array,
  pointOf: (unit: StandardUnit) => Float32Array | null,
): Space {
  const background = people.flatMap(({ centers }) => centers.map(dequantize).map(pointOfCenter));
  let cosines: Float32Array[] | undefined;
  return {
    background,
    backgroundCosines: () => (cosines ??= gram(background)),
    personOf: people.flatMap(({ id, centers }) => centers.map(() => id)),
    place(unit) {
      const point = pointOf(unit);
      return point && { point, toBackground: multiply(background, point) };
    },
  };
}

export function project(scores: Float32Array, projection: Float32Array[]): Float32Array {
  return normalize(multiply(projection, scores));
}
