import { groupOf, MAX_COLUMNS } from "../context/readings.js";
import type { Owner } from "../family.js";
import { memoize } from "../memoize.js";
import type { StandardUnit } from "./units.js";

// Strokes, entries and readings can lack features, so their models name the columns that they use.

/** A reading's name for a feature, or else its index. */
export type Column = string | number;

/** A column counts if at least this share of a person's units have it. */
const LEAST_FILLED = 0.1;
/** A unit that has less of a model's columns gets no score. */
const LEAST_COVERED = 0.5;

/** The columns that a person's device fills, and not with one value. */
export function usableColumns(units: readonly StandardUnit[]): Column[] {
  const seen = new Map<Column, { first: number; count: number; varies: boolean }>();
  for (const { columns, features } of units) {
    for (let index = 0; index < features.length; index++) {
      const [column, value] = [columns?.[index] ?? index, features[index]];
      if (Number.isNaN(value)) continue;
      const tally = seen.get(column) ?? { first: value, count: 0, varies: false };
      if (tally.count++ === 0) seen.set(column, tally);
      tally.varies ||= value !== tally.first;
    }
  }
  const usable = [...seen].filter(([, t]) => t.varies && t.count >= LEAST_FILLED * units.length);
  return mostCommon(usable.map(([column, { count }]) => [column, count]));
}

/** The columns that two people or more can use: one person's own would only name their device. */
export function commonColumns(byPerson: readonly Column[][]): Column[] {
  const counts = new Map<Column, number>();
  for (const column of byPerson.flat()) counts.set(column, (counts.get(column) ?? 0) + 1);
  return mostCommon([...counts].filter(([, count]) => count > 1));
}

/** Clients choose the names, so only named columns need a bound. */
function mostCommon(counts: [Column, number][]): Column[] {
  const columns = counts.sort(([, a], [, b]) => b - a).map(([column]) => column);
  return typeof columns[0] === "string" ? columns.slice(0, MAX_COLUMNS) : columns;
}

const placesOf = memoize((columns: readonly Column[]) => new Map(columns.map((c, i) => [c, i])));

/** A unit's value in each column, or NaN. */
export function valuesIn(unit: StandardUnit, columns: readonly Column[]): Float32Array {
  const places = placesOf(columns);
  const values = new Float32Array(columns.length).fill(Number.NaN);
  for (let index = 0; index < unit.features.length; index++) {
    const place = places.get(unit.columns?.[index] ?? index);
    if (place !== undefined) values[place] = unit.features[index];
  }
  return values;
}

/** Each column's part in an owner's model: 0 if they cannot use it, else its group's weight. */
export function weighColumns(owner: Owner<StandardUnit>, columns: readonly Column[]): Float32Array {
  const usable = new Set(usableColumns(owner.units));
  const weights = new Map(Object.entries(owner.featureWeights ?? {}));
  return Float32Array.from(columns, (column) => {
    if (!usable.has(column)) return 0;
    return typeof column === "string" ? Math.max(0, weights.get(groupOf(column)) ?? 1) : 1;
  });
}

/** Whether values have enough of the weighted columns to be judged. */
export function covers(values: Float32Array, weights: Float32Array): boolean {
  let [filled, total] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    total += weights[i];
    if (!Number.isNaN(values[i])) filled += weights[i];
  }
  return filled > LEAST_COVERED * total;
}
