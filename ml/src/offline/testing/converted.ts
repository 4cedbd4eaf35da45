import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { convert } from "../convert/convert.js";
import type { FormatName } from "../convert/names.js";
import { openDataSet } from "../recordings/data-set.js";
import { folderWith } from "./folders.js";

type Files = Record<string, string | Uint8Array>;

export function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}

export function zipOf(files: Files): Uint8Array {
  const bytes = Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]);
  return zipSync(Object.fromEntries(bytes));
}

/** Converts a folder of these files, or one path in it. Gives the lines of what was written. */
export async function converted(format: FormatName, given: Files, path = "") {
  const dir = await folderWith({});
  const { warnings } = await convert(format, join(await folderWith(given), path), dir);
  const linesOf = (bytes: Buffer) => bytes.toString().trimEnd().split("\n");
  const files: Record<string, string[]> = {};
  for (const recording of (await openDataSet(dir)).people.flatMap(({ recordings }) => recordings)) {
    for (const [signal, file] of Object.entries(recording.files)) {
      const name = `${recording.person}/${recording.name}/${signal}`;
      files[name] = linesOf(gunzipSync(await readFile(file)));
    }
  }
  const manifest = linesOf(await readFile(join(dir, "recordings.csv"))).slice(1);
  return { manifest, files, warnings };
}
