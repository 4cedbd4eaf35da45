import { groupOf } from "../context/readings.js";
import { groupBy } from "../group-by.js";
import { pickEvenly } from "../math/sampling.js";
import { equalErrorRate } from "../training/error-rates.js";
import { squaredDistances } from "./svm.js";

/** As many as stay in use when a user ranks them all. */
const TOP_FEATURES = 6;
const ROWS_COMPARED = 120;

export interface Table {
  columns: string[];
  own: Float32Array[];
  others: Float32Array[];
}

/**
 * An owner's best groups of columns. A group ranks by how well it tells their later readings from
 * other people's, times the factor that their ranking and feedback have given it.
 */
export function personalFeatures(
  table: Table,
  factors: Readonly<Record<string, number>>,
): string[] {
  const [own, others] = [table.own, table.others].map((rows) => pickEvenly(rows, ROWS_COMPARED));
  const groups = groupBy(table.columns.keys(), (index) => groupOf(table.columns[index]));
  return [...groups]
    .map(([group, places]) => {
      const cut = (row: Float32Array) => Float32Array.from(places, (place) => row[place]);
      const separation = measureSeparation(own.map(cut), others.map(cut));
      return { group, weight: (new Map(Object.entries(factors)).get(group) ?? 1) * separation };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TOP_FEATURES)
    .map(({ group }) => group);
}

/** One less twice the EER of the nearest neighbor, for each side's second half against its first. */
function measureSeparation(own: Float32Array[], others: Float32Array[]): number {
  const distances = squaredDistances([...own, ...others]);
  const [ownHalf, othersHalf] = [own.length >> 1, own.length + (others.length >> 1)];
  const scoreOf = (row: Float32Array) =>
    Math.min(...row.subarray(own.length, othersHalf)) - Math.min(...row.subarray(0, ownHalf));
  const genuine = distances.slice(ownHalf, own.length).map(scoreOf);
  return (
    Math.max(0, 1 - 2 * equalErrorRate(genuine, distances.slice(othersHalf).map(scoreOf))) || 0
  );
}
