/** Turns rows that start with their time into a table. A column with no value at all is left out. */
export function toTable<Name extends string>(rows: number[][], names: readonly Name[]) {
  const columns: Partial<Record<Name, Float32Array>> = {};
  for (const [index, name] of names.entries()) {
    const values = Float32Array.from(rows, (row) => finiteOrMissing(row[index + 1]));
    if (values.some((value) => !Number.isNaN(value))) columns[name] = values;
  }
  return { t: Float64Array.from(rows, ([time]) => time as number), ...columns };
}

function finiteOrMissing(value: number | undefined): number {
  return value !== undefined && Number.isFinite(Math.fround(value)) ? value : Number.NaN;
}
