import { byteFormat } from "../byte-format.js";
import { toNormalScores } from "../math/normal-scores.js";
import { dequantize, type Quantized } from "../math/quantize.js";
import { gram, multiply, normalize } from "../math/vectors.js";
import { memoize } from "../memoize.js";
import { type Column, covers, valuesIn } from "./columns.js";
import type { StandardUnit } from "./units.js";

export interface StoredSpace {
  /** Null for motion, whose windows have every feature. */
  columns: Column[] | null;
  knots: Float32Array;
  projection: Float32Array[];
  /**
   * Kept by person, so that anyone can be left out of a fit. With `columns` the centers are normal
   * scores that are not yet projected, since each owner weighs the columns in their own way.
   */
  people: { id: string; centers: Quantized[] }[];
}

export const spaceFormat = byteFormat<StoredSpace>("The standard family's space", 2);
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

/** The space as a model sees it that has these weights for its columns, or none for motion. */
export function openSpace(bytes: Uint8Array, weights: Float32Array | null): Space {
  const stored = decodeSpace(bytes);
  const { columns, knots, projection } = stored;
  if (!columns || !weights) return openWhole(stored);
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
  const space = spaceOf(
    stored,
    (center) => center,
    ({ features }) => project(toNormalScores(features, stored.knots), stored.projection),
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
