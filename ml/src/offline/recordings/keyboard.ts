import type { KeyEntry } from "@stillme/schema";
import { groupBy } from "../../core/group-by.js";
import { mode } from "../../core/math/statistics.js";
import { quantiles } from "../../core/math/summaries.js";
import { readKeysFile, type TypedEntry, type TypedKey } from "./keys-file.js";

/** What a live client knows of its keyboard and its fields, and files show only all together. */
export interface Keyboard {
  /** Each key's median position. One recording's would take the typist's aim out. */
  centers: Map<string, [x: number, y: number]>;
  /** The fields in which most entries have their typist's usual length. */
  fixedFields: Set<string>;
}

export async function surveyKeyboard(files: { person: string; file: string }[]): Promise<Keyboard> {
  const entries: (TypedEntry & { person: string })[] = [];
  for (const { person, file } of files) {
    for (const entry of await readKeysFile(file)) entries.push({ ...entry, person });
  }
  const named = entries.flatMap(({ keys }) => keys).filter(({ key }) => key !== "");
  const centers: Keyboard["centers"] = new Map();
  for (const [key, presses] of groupBy(named, ({ key }) => key)) {
    const median = (axis: "x" | "y") => {
      const positions = presses.map((press) => press[axis]);
      return quantiles(positions, [0.5])[0];
    };
    centers.set(key, [median("x"), median("y")]);
  }
  const fields = [...groupBy(entries, ({ field }) => field)].filter(([, all]) => {
    const repeats = [...groupBy(all, ({ person }) => person).values()].flatMap((own) => {
      const lengths = own.map(({ keys }) => keys.length);
      const usual = mode(lengths);
      return lengths.filter((length) => length === usual).slice(1);
    });
    return repeats.length > all.length / 2;
  });
  return { centers, fixedFields: new Set(fields.map(([field]) => field)) };
}

/** Entries as a live client sends them: no keys, and no positions but offsets. */
export function toKeyEntries(entries: TypedEntry[], keyboard: Keyboard): KeyEntry[] {
  return entries.map(({ field, fixed, keys }) => {
    const column = (read: (key: TypedKey) => number) => {
      const values = Float32Array.from(keys, read);
      return values.every(Number.isNaN) ? undefined : values;
    };
    const center = ({ key }: TypedKey) => keyboard.centers.get(key) ?? [Number.NaN, Number.NaN];
    return {
      field,
      fixed: fixed ?? keyboard.fixedFields.has(field),
      t: Float64Array.from(keys, ({ down }) => down),
      hold: column(({ down, up }) => (up >= down ? up - down : Number.NaN)),
      offsetX: column((key) => key.x - center(key)[0]),
      offsetY: column((key) => key.y - center(key)[1]),
      pressure: column(({ pressure }) => pressure),
      size: column(({ size }) => size),
    };
  });
}
