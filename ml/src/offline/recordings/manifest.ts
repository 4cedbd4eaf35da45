import { quote, RowError, requireDecoded } from "./errors.js";
import { groupingProblem, mayGroupThousands, type NumberReader, numberReader } from "./numbers.js";
import { onDisk } from "./records.js";
import { readTable, refuseUnitsInNames } from "./table.js";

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

const OPTIONAL = ["role", "device", "screen_width", "screen_height", "age"];
const MAX_AGE = 130;

export async function readManifest(file: string): Promise<ManifestRow[]> {
  const rows = new Map<string, ManifestRow>();
  const readNumber = numberReader();
  const spellings = new Map<string, string>();
  await readTable(onDisk(file), ["person", "recording"], (header) => {
    const columns = new Map(
      [...header].map(([name, at]) => [name.replace(/^screen\W?(?=[wh])/, "screen_"), at]),
    );
    refuseUnitsInNames(columns, OPTIONAL);
    return (cells, line) => {
      const cell = (column: string) => cells[columns.get(column) ?? -1] ?? "";
      const person = readFolderName(cell("person"), "person");
      const name = readFolderName(cell("recording"), "recording");
      const spelling = spellings.get(folded(person)) ?? person;
      if (spelling !== person) {
        throw new RowError(
          `person is ${quote(person)}, but ${quote(spelling)} above; spell them alike`,
        );
      }
      spellings.set(folded(person), person);
      const folder = `${person}/${name}`;
      const earlier = rows.get(folded(folder));
      if (earlier) throw new RowError(`${quote(folder)} is already listed on line ${earlier.line}`);
      rows.set(folded(folder), {
        line,
        person,
        name,
        role: columns.has("role") ? readRole(cell("role")) : null,
        device: cell("device") || null,
        screen: readScreen(cell, readNumber),
        age: readAge(cell("age"), readNumber),
      });
    };
  });
  return [...rows.values()];
}

/** On macOS, names that fold alike are one folder. */
const folded = (name: string) => name.normalize().toLowerCase();

function readFolderName(cell: string, column: string): string {
  if (cell === "") throw new RowError(`${column} is empty`);
  requireDecoded(cell, column);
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
  const [width, height] = ["screen_width", "screen_height"].map((column) => {
    if (mayGroupThousands(cell(column))) throw new RowError(groupingProblem(cell(column), column));
    return readNumber(cell(column), column);
  });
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
