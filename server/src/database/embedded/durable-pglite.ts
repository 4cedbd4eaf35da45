import fs from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { flushPath } from "./data-folder.js";

/** The parts of Emscripten's NODEFS that PGlite's types leave out. */
interface NodeFileSystem {
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
}

/** PGlite as it ships never calls fsync, so a power cut could lose acknowledged commits. */
export async function openDurablePglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await initialize(folder);
  const database = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...["-c", "wal_sync_method=fsync"],
    ],
  });
  const { node } = database.Module.FS.lookupPath(PGlite.paths.PGDATA, {});
  const files = (node as unknown as { mount: { type: NodeFileSystem } }).mount.type;
  files.stream_ops.fsync = (stream) => {
    files.tryFSOperation(() => {
      const descriptor = stream.nfd ?? fs.openSync(files.realPath(stream.node), "r");
      fs.fsyncSync(descriptor);
      if (stream.nfd === undefined) fs.closeSync(descriptor);
    });
    return 0;
  };
  // Recovery ran before fsync was in place.
  await flushTree(folder);
  return database;
}

/** Made beside its place and then renamed, so that a crash never leaves half a database. */
async function initialize(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await (await PGlite.create(draft)).close();
  await flushTree(draft);
  await rename(draft, folder);
  await flushPath(dirname(folder));
}

async function flushTree(folder: string): Promise<void> {
  const names = ["", ...(await readdir(folder, { recursive: true }))];
  const flushRest = async () => {
    for (let name = names.pop(); name !== undefined; name = names.pop()) {
      await flushPath(join(folder, name));
    }
  };
  await Promise.all(Array.from({ length: 4 }, flushRest));
}
