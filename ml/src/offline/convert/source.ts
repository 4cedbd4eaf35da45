import { createWriteStream } from "node:fs";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import yauzl from "yauzl";
import { DataSetError } from "../recordings/errors.js";
import { type InputFile, onDisk } from "../recordings/records.js";

export interface SourceFile extends InputFile {
  size: number;
}

/** The files under a path, with every zip in it seen as a folder. */
export interface Source {
  /** Absolute, and the start of every file's path. */
  path: string;
  /** By path, with numbers in their order. */
  files: SourceFile[];
  /** The file of this name in a folder, in any letter case. An empty file counts as none. */
  find(folder: string, name: string): SourceFile | undefined;
  close(): Promise<void>;
}

const ZIP = /\.zip$/i;
const OTHER_ARCHIVE = /\.(tar|tgz|tar\.\w+|7z|rar)$/i;
/** Hidden files, and the shadow copies that macOS adds to a zip. */
const CLUTTER = /(^|\/)(\.[^/.]|__MACOSX(\/|$))/;

const byName = new Intl.Collator("en", { numeric: true }).compare;

export async function openSource(given: string): Promise<Source> {
  if (OTHER_ARCHIVE.test(given)) {
    throw new DataSetError(given, "is no zip; unpack it, and give the folder");
  }
  const path = resolve(given);
  const files: SourceFile[] = [];
  const cleanups: (() => unknown)[] = [];
  const close = async () => {
    for (const cleanUp of cleanups.splice(0).reverse()) await cleanUp();
  };

  async function addPath(path: string): Promise<void> {
    const stats = await stat(path).catch(unreadable(path));
    if (stats.isDirectory()) {
      const names = await readdir(path).catch(unreadable(path));
      const isUnpacked = (name: string) => ZIP.test(name) && names.includes(name.replace(ZIP, ""));
      for (const name of names) {
        if (!CLUTTER.test(name) && !isUnpacked(name)) await addPath(join(path, name));
      }
    } else if (ZIP.test(path)) await addZip(path, path).catch(unreadable(path));
    else files.push({ ...onDisk(path), size: stats.size });
  }

  async function addZip(location: string, path: string): Promise<void> {
    const zip = await yauzl.openPromise(location, { autoClose: false });
    cleanups.push(() => zip.close());
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith("/") || CLUTTER.test(entry.fileName)) continue;
      const file = {
        path: join(path, entry.fileName),
        size: entry.uncompressedSize,
        open: () => zip.openReadStreamPromise(entry),
      };
      if (ZIP.test(file.path)) await addInnerZip(file).catch(unreadable(file.path));
      else files.push(file);
    }
  }

  /** A zip is read from its end, so one inside another needs a copy on disk. */
  async function addInnerZip(file: InputFile): Promise<void> {
    const folder = await mkdtemp(join(tmpdir(), "stillme-convert-"));
    cleanups.push(() => rm(folder, { recursive: true }));
    const copy = join(folder, "inner.zip");
    await pipeline(await file.open(), createWriteStream(copy));
    await addZip(copy, file.path);
  }

  try {
    await addPath(path);
  } catch (error) {
    await close();
    throw error;
  }
  files.sort((a, b) => byName(a.path, b.path));
  const filled = new Map(
    files.filter(({ size }) => size > 0).map((f) => [f.path.toLowerCase(), f]),
  );
  const find = (folder: string, name: string) => filled.get(join(folder, name).toLowerCase());
  return { path, files, find, close };
}

function unreadable(path: string) {
  return (error: NodeJS.ErrnoException): never => {
    if (error instanceof DataSetError) throw error;
    const problem = error.code === "ENOENT" ? "is missing" : `cannot be read: ${error.message}`;
    throw new DataSetError(path, problem);
  };
}

/** The files whose path matches, each with what the pattern's groups caught. There must be one. */
export function requireFiles(source: Source, pattern: RegExp, example: string) {
  const found = source.files.flatMap((file) => {
    const match = pattern.exec(file.path);
    return match ? [{ ...file, groups: match.slice(1) }] : [];
  });
  if (found.length === 0) throw new DataSetError(source.path, `has no file like ${example}`);
  return found;
}

/** The file of this name that must be in the same folder as another. */
export function requireBeside(source: Source, other: InputFile, name: string): SourceFile {
  const file = source.find(dirname(other.path), name);
  if (file) return file;
  throw new DataSetError(dirname(other.path), `has ${basename(other.path)} but no ${name}`);
}
