import { readFile } from "node:fs/promises";
import type { RunningWorker } from "@stillme/server";
import { Command, Option } from "commander";
import { DEFAULT_DATA_FOLDER, dataOption, wholeNumber } from "../options.js";
import { untilSignal } from "../until-signal.js";

interface ServeOptions {
  port: number;
  host: string;
  data: string;
  migrate?: boolean;
  worker: boolean;
}

export const serveCommand = new Command("serve")
  .description("run the API and a worker")
  .addOption(
    new Option("--port <n>", "the port; 0 takes a free one")
      .env("PORT")
      .argParser(wholeNumber(0, 65_535))
      .default(4000),
  )
  .addOption(
    new Option("--host <address>", "the address to listen on")
      .env("STILLME_HOST")
      .default("127.0.0.1"),
  )
  .addOption(dataOption())
  .option(
    "--migrate",
    "apply migrations to DATABASE_URL first, as the embedded database always does",
  )
  .option("--no-worker", "leave training to `stillme worker` processes")
  .action(async ({ port, host, data, migrate, worker: withWorker }: ServeOptions) => {
    const { openServices, readConfig, startApi, startWorker } = await import("@stillme/server");
    const config = readConfig(data);
    if (!withWorker && !config.databaseUrl) {
      throw new Error(
        "--no-worker needs DATABASE_URL: no other process can open the embedded database.",
      );
    }
    const services = await openServices(config, { migrate });
    let worker: RunningWorker | null = null;
    try {
      const stopped = untilSignal();
      worker = withWorker ? await startWorker(services) : null;
      const browserScript = await readFile(
        new URL(import.meta.resolve("@stillme/sdk/stillme.js")),
        "utf8",
      );
      const api = await startApi(services, { host, port, browserScript });
      console.log(welcome(api.url, config.databaseUrl ? null : data));
      await stopped;
      await api.close();
    } finally {
      await worker?.close();
      await services.close();
    }
  });

function welcome(url: string, dataFolder: string | null): string {
  const database = dataFolder ? `the embedded database in ${dataFolder}` : "PostgreSQL";
  const data =
    dataFolder && dataFolder !== DEFAULT_DATA_FOLDER ? ` --data ${JSON.stringify(dataFolder)}` : "";
  return `Stillme is listening at ${url}/graphql, on ${database}.

To see a first lock, run these in another terminal:
  npx stillme tenant create demo${data}
  npx stillme simulate simulated
  npx stillme replay simulated --url ${url} --key <the secret key>
`;
}
