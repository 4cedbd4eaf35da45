import { quote, RowError } from "./errors.js";
import { type NumberReader, numberReader } from "./numbers.js";
import { onDisk } from "./records.js";
import { readTable } from "./table.js";

export type Role = "enroll" | "test";

/** In the unit of the touch file's `x` and `y`. */
export interface Screen {
  width: number;
  height: number;
}

export interface ManifestRow {
  line: number;
  person: string;
  name: string;
  /** Null when the file has no such column. */
  role: Role | null;
  device: string | null;
  screen: Screen | null;
  age: number | "adult" | "minor" | null;
}

const MAX_AGE = 130;

export async function readManifest(file: string): Promise<ManifestRow[]> {
  const rows = new Map<string, ManifestRow>();
  const readNumber = numberReader();
  await readTable(onDisk(file), ["person", "recording"], (columns) => (cells, line) => {
    const cell = (column: string) => cells[columns.get(column) ?? -1] ?? "";
    const person = readFolderName(cell("person"), "person");
    const name = readFolderName(cell("recording"), "recording");
    const folder = `${person}/${name}`;
    const earlier = rows.get(folder);
    if (earlier) throw new RowError(`${quote(folder)} is already listed on line ${earlier.line}`);
    rows.set(folder, {
      line,
      person,
      name,
      role: columns.has("role") ? readRole(cell("role")) : null,
      device: cell("device") || null,
      screen: readScreen(cell, readNumber),
      age: readAge(cell("age"), readNumber),
    });
  });
  return [...rows.values()];
}

function readFolderName(cell: string, column: string): string {
  if (cell === "") throw new RowError(`${column} is empty`);
  if (/^\.\.?$|[/\\\p{Cc}]/u.test(cell)) {
    throw new RowError(`${column} is ${quote(cell)}, but must be the plain name of one folder`);
  }
  return cell;
}

function readRole(cell: string): Role {
  const role = cell.toLowerCase();
  if (role === "enroll" || role === "test") return role;
  throw new RowError(`role is ${quote(cell)}, but must be enroll or test`);
}

function readScreen(cell: (column: string) => string, readNumber: NumberReader): Screen | null {
  const [width, height] = ["screen_width", "screen_height"].map((c) => readNumber(cell(c), c));
  if (Number.isNaN(width) && Number.isNaN(height)) return null;
  if (width > 0 && height > 0) return { width, height };
  throw new RowError("screen_width and screen_height must both be above 0, or both be empty");
}

function readAge(cell: string, readNumber: NumberReader): ManifestRow["age"] {
  const word = cell.toLowerCase();
  if (word === "adult" || word === "minor") return word;
  const refusal = () => new RowError(`age is ${quote(cell)}, but must be years, adult or minor`);
  let years: number;
  try {
    years = readNumber(cell, "age");
  } catch (error) {
    throw /\d/.test(cell) ? error : refusal();
  }
  if (years < 0 || years > MAX_AGE) throw refusal();
  return Number.isNaN(years) ? null : years;
}
