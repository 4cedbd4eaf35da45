import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { openDurablePglite } from "./durable-pglite.js";

const { folder, socketPath } = workerData as { folder: string; socketPath: string };
const db = await openDurablePglite(folder);
// The pool holds one connection. A second may briefly overlap it while a broken one is replaced.
const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 2 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  parentPort?.postMessage("closed");
});
parentPort?.postMessage("ready");
