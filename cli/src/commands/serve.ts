import { readFile } from "node:fs/promises";
import type { RunningWorker } from "@stillme/server";
import { Command, Option } from "commander";
import { DEFAULT_DATA_FOLDER, dataOption } from "../options.js";
import { untilSignal } from "../until-signal.js";
import { hostOption, monitorOption, portOption } from "./listener-options.js";

interface ServeOptions {
  port: number;
  host: string;
  publicPort?: number;
  publicHost?: string;
  monitorPort?: number;
  data: string;
  migrate?: boolean;
  worker: boolean;
}

export const serveCommand = new Command("serve")
  .description("run the API and a worker")
  .addOption(portOption("--port", "PORT", "the port; 0 takes a free one").default(4000))
  .addOption(hostOption())
  .addOption(
    portOption("--public-port", "STILLME_PUBLIC_PORT", "a port that takes only session tokens"),
  )
  .addOption(
    new Option("--public-host <address>", "its address, if that is not --host").env(
      "STILLME_PUBLIC_HOST",
    ),
  )
  .addOption(monitorOption())
  .addOption(dataOption())
  .option(
    "--migrate",
    "apply migrations to DATABASE_URL first, as the embedded database always does",
  )
  .option("--no-worker", "leave training to `stillme worker` processes")
  .action(async (options: ServeOptions) => {
    const { port, host, data, migrate, worker: withWorker } = options;
    const { publicPort, publicHost = host, monitorPort } = options;
    const { openServices, readConfig, startApi, startMonitor, startWorker } = await import(
      "@stillme/server"
    );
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
      const publicAddress =
        publicPort === undefined ? undefined : { host: publicHost, port: publicPort };
      const api = await startApi(services, { host, port, browserScript, publicAddress });
      const monitor =
        monitorPort === undefined
          ? null
          : await startMonitor(services, { host, port: monitorPort });
      console.log(welcome(api.url, config.databaseUrl ? null : data));
      if (api.publicUrl) console.log(`Phones can also use ${api.publicUrl}/graphql.`);
      if (monitor) console.log(`Metrics are at ${monitor.url}/metrics.`);
      await stopped;
      await monitor?.close();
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
