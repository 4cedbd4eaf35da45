import { groupOf } from "../context/readings.js";
import type { RawScore } from "../family.js";
import { toNormalScores } from "../math/normal-scores.js";
import { pickEvenly } from "../math/sampling.js";
import { meanOfLargest } from "../math/statistics.js";
import { type Column, usableColumns, valuesIn } from "./columns.js";
import { decodeSpace } from "./space.js";
import type { StandardUnit } from "./units.js";

const OWN_POINTS = 64;
const NEIGHBORS = 3;

/** Scores readings by each group of columns alone: by the distance to the nearest own ones. */
export function scoreByGroup(
  own: StandardUnit[],
  shared: Uint8Array,
  units: StandardUnit[],
): Map<string, RawScore[]> {
  const { columns, knots } = decodeSpace(shared);
  if (!columns || own[0]?.signal !== "context") return new Map();
  const toRow = (unit: StandardUnit) => {
    const values = valuesIn(unit, columns);
    return toNormalScores(values, knots).map((score, i) => (Number.isNaN(values[i]) ? NaN : score));
  };
  const [ownRows, rows] = [pickEvenly(own, OWN_POINTS).map(toRow), units.map(toRow)];
  const groups = placesByGroup(columns, new Set(usableColumns(own)));
  return new Map(
    [...groups].map(([group, places]) => [
      group,
      rows.map((row) => nearness(row, ownRows, places)),
    ]),
  );
}

function placesByGroup(columns: Column[], usable: Set<Column>): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [place, column] of columns.entries()) {
    const group = groupOf(String(column));
    if (usable.has(column)) groups.set(group, [...(groups.get(group) ?? []), place]);
  }
  return groups;
}

function nearness(row: Float32Array, ownRows: Float32Array[], places: number[]): RawScore {
  const closeness: number[] = [];
  for (const other of ownRows) {
    let sum = 0;
    let count = 0;
    for (const place of places) {
      const difference = row[place] - other[place];
      if (Number.isNaN(difference)) continue;
      sum += difference ** 2;
      count++;
    }
    if (count > 0) closeness.push(-sum / count);
  }
  return closeness.length > 0 ? meanOfLargest(new Float32Array(closeness), NEIGHBORS) : null;
}
