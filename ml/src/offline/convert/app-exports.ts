import { basename, dirname, relative, sep } from "node:path";
import { groupBy } from "../../core/group-by.js";
import { roleAt } from "./format.js";
import type { Source } from "./source.js";

/** Whose recordings they are when no folder says. */
const DEFAULT_PERSON = "me";

/**
 * Names the exports of a logger app, given the paths of their files: an export is a recording, and
 * the folder that holds it is its person. The first half of each person's enroll.
 */
export function nameExports(source: Source, files: { path: string }[]) {
  const folders = [...new Set(files.map(({ path }) => dirname(path)))];
  const named = folders.map((folder) => {
    const parent = dirname(folder);
    const isAlone = folders.filter((other) => dirname(other) === parent).length === 1;
    // Some tools wrap a folder around what they zip.
    const own = /\.zip$/i.test(parent) && isAlone ? parent : folder;
    const steps = relative(source.path, own).split(sep);
    const [name, person = DEFAULT_PERSON] = steps.filter((step) => !/^\.*$/.test(step)).reverse();
    return { folder, person: plain(person), name: plain(name ?? basename(source.path)) };
  });
  return [...groupBy(named, ({ person }) => person).values()].flatMap((own) =>
    own.map((recording, index) => ({ ...recording, role: roleAt(index, own.length / 2) })),
  );
}

/** A name that a manifest's cell and a folder both keep as it is. */
function plain(name: string): string {
  const cleaned = name.replace(/\.(zip|csv)$/i, "").replace(/[\\\p{Cc}]/gu, "-");
  return cleaned.trim().replace(/^\.*$/, "unnamed");
}
