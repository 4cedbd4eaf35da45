import { DataSetError, quote, RowError, requireDecoded } from "./errors.js";
import { readSampleTable } from "./sample-table.js";
import { findDurationProblem } from "./time-unit.js";

/** A key as the file has it. NaN, or an empty `key`, is a missing value. */
export interface TypedKey {
  key: string;
  down: number;
  up: number;
  x: number;
  y: number;
  pressure: number;
  size: number;
}

export interface TypedEntry {
  field: string;
  /** Null where the file does not say. */
  fixed: boolean | null;
  keys: TypedKey[];
}

const DEFAULT_FIELD = "text";

/** Reads a keys file as it is, with what was typed. `toKeyEntries` takes that out. */
export async function readKeysFile(file: string): Promise<TypedEntry[]> {
  const table = await readSampleTable(file, {
    time: "down",
    required: ["entry"],
    numbers: () => ["up", "x", "y", "pressure", "size"],
    texts: { entry: readEntry, key: readKey, field: (cell) => cell, fixed: readFixed },
  });
  if (!table) return [];
  const entries = new Map<string, TypedEntry>();
  for (const [row, down] of table.t.entries()) {
    const text = (name: string) => table.texts.get(name)?.[row] ?? "";
    const [up, x, y, pressure, size] = ["up", "x", "y", "pressure", "size"].map(
      (name) => table.numbers.get(name)?.[row] ?? Number.NaN,
    );
    const [field, fixed] = [text("field") || DEFAULT_FIELD, text("fixed")];
    const name = `${text("entry")}/${field}`;
    const entry = entries.get(name) ?? { field, fixed: fixed ? fixed === "yes" : null, keys: [] };
    entry.keys.push({ key: text("key"), down, up, x, y, pressure, size });
    entries.set(name, entry);
  }
  const typed = [...entries.values()];
  const gaps = typed.flatMap(({ keys }) => keys.slice(1).map((key, i) => key.down - keys[i].down));
  const problem = findDurationProblem("down", gaps);
  if (problem) throw new DataSetError(file, problem, table.line);
  const keys = typed.flatMap((entry) => entry.keys);
  if (keys.filter(({ down, up }) => up < down).length > keys.length / 2) {
    throw new DataSetError(file, "up comes before down; give the time of release, not the hold");
  }
  return typed;
}

/** A capital is typed on the key of its small letter. */
function readKey(cell: string): string {
  requireDecoded(cell, "key");
  return cell.normalize("NFKC").toLowerCase();
}

function readEntry(cell: string): string {
  if (cell === "") throw new RowError("entry is missing");
  return cell;
}

function readFixed(cell: string): string {
  if (/^(1|true|yes)$/i.test(cell)) return "yes";
  if (/^(0|false|no)$/i.test(cell)) return "no";
  if (cell === "") return "";
  throw new RowError(`fixed is ${quote(cell)}, but must be true or false`);
}
