import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";

export interface EmbeddedServer {
  /** The private folder of its Unix socket, which `pg` takes as the host. */
  socketFolder: string;
  close(): Promise<void>;
}

/** Runs PGlite on a thread of its own, so that queries and fsync never stall the API. */
export async function startEmbeddedServer(folder: string): Promise<EmbeddedServer> {
  // Not in the data folder, whose path may be longer than a socket's may be.
  const socketFolder = await mkdtemp(join(tmpdir(), "stillme-"));
  const thread = new Worker(new URL("./pglite.thread.js", import.meta.url), {
    workerData: { folder, socketPath: join(socketFolder, ".s.PGSQL.5432") },
  });
  await once(thread, "message");
  return {
    socketFolder,
    async close() {
      thread.postMessage("close");
      await once(thread, "message");
      await thread.terminate();
      await rm(socketFolder, { recursive: true, force: true });
    },
  };
}
