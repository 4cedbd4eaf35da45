import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { DataSetError } from "./errors.js";

/** The folder's `NAME.csv` and `NAME.tsv` files, gzipped or not. Null if there is no such folder. */
export async function findTables<Name extends string>(
  folder: string,
  names: readonly Name[],
): Promise<Partial<Record<Name, string>> | null> {
  const files = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return null;
    throw error;
  });
  if (!files) return null;
  const tables: Partial<Record<Name, string>> = {};
  for (const name of names) {
    const withEnding = (ending: string) =>
      files.filter((file) => new RegExp(`^${name}\\.(${ending})$`, "i").test(file));
    const [file, other] = withEnding("[ct]sv(\\.gz)?");
    const [unread] = withEnding("(csv\\.)?(txt|csv|zip|xlsx?|ods|numbers)");
    if (!file && unread)
      throw new DataSetError(join(folder, unread), `must be saved as ${name}.csv`);
    if (other) throw new DataSetError(folder, `holds both ${file} and ${other}; keep one`);
    if (file) tables[name] = join(folder, file);
  }
  return tables;
}

/** Makes the folder if it is new. */
export async function requireEmptyFolder(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EEXIST" ? new Error(`${dir} is a file; give a new folder`) : error;
  });
  if ((await readdir(dir)).length > 0) throw new Error(`${dir} is not empty; give a new folder`);
}
