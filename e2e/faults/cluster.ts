import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { onTestFinished } from "vitest";
import { freePort, Postgres } from "../../bench/dist/load/postgres.js";
import { commandLine } from "../testing/cli.js";

const DATABASE = "stillme";

/** Two APIs and two workers on a PostgreSQL of their own. The APIs start together, on no tables. */
export async function startCluster() {
  const postgres = await Postgres.create();
  onTestFinished(() => postgres.remove());
  const url = await postgres.createDatabase(DATABASE);
  const settings = {
    STILLME_MASTER_KEY: randomBytes(32).toString("base64"),
    STILLME_LOG_LEVEL: "silent",
  };
  const cliOn = (DATABASE_URL) => commandLine(tmpdir(), { ...settings, DATABASE_URL });

  async function replica(cli, args) {
    let running = await cli.start(...args);
    return {
      url: running.url,
      stop: (signal) => running.stop(signal),
      async start() {
        running = await cli.start(...args);
      },
    };
  }

  const ports = [await freePort(), await freePort()];
  const apis = await Promise.all(
    ports.map((port) =>
      replica(cliOn(url), ["serve", "--migrate", "--no-worker", "--port", String(port)]),
    ),
  );
  const workers = await Promise.all(
    ["worker-1", "worker-2"].map(async (name) => ({
      name,
      ...(await replica(cliOn(`${url}?application_name=${name}`), ["worker", "--backend", "wasm"])),
    })),
  );
  const { secretKey } = await cliOn(url).json("tenant", "create", "bank");
  return {
    postgres,
    apis,
    workers,
    secretKey,
    sql: (text) => postgres.query(text, DATABASE),
    connect: () => postgres.connect(DATABASE),
  };
}
