import type { RunningWorker } from "@stillme/server";
import { Command, Option } from "commander";
import { dataOption } from "../options.js";
import { untilSignal } from "../until-signal.js";
import { readWebFiles } from "../web-files.js";
import {
  hostOption,
  lanOption,
  mainPortOption,
  monitorOption,
  portOption,
} from "./listener-options.js";

interface ServeOptions {
  port: number;
  host: string;
  publicPort?: number;
  publicHost?: string;
  lan?: number;
  monitorPort?: number;
  data: string;
  migrate?: boolean;
  worker: boolean;
}

export const serveCommand = new Command("serve")
  .description("run the API, the console and a worker")
  .addOption(mainPortOption())
  .addOption(hostOption())
  .addOption(
    portOption("--public-port", "STILLME_PUBLIC_PORT", "a port that takes only session tokens"),
  )
  .addOption(
    new Option("--public-host <address>", "its address, if that is not --host").env(
      "STILLME_PUBLIC_HOST",
    ),
  )
  .addOption(lanOption())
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
    const { createSetupLink, openServices, readConfig, startApi, startMonitor, startWorker } =
      await import("@stillme/server");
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
      const publicAddress =
        publicPort === undefined ? undefined : { host: publicHost, port: publicPort };
      const api = await startApi(services, {
        host,
        port,
        publicAddress,
        lanPort: options.lan,
        ...(await readWebFiles()),
      });
      const monitor =
        monitorPort === undefined
          ? null
          : await startMonitor(services, { host, port: monitorPort });
      const setupPath = await createSetupLink(services);
      console.log(welcome(api.url, config.databaseUrl ? null : data, setupPath));
      if (api.lanOrigins.length > 0)
        console.log(`Try it is open to phones at ${api.lanOrigins.join(" and ")}.`);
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

function welcome(url: string, dataFolder: string | null, setupPath: string | null): string {
  const database = dataFolder ? `the embedded database in ${dataFolder}` : "PostgreSQL";
  const invitation = setupPath
    ? `To create the operator's account, open this link. It works once:\n  ${url}${setupPath}`
    : `The console is at ${url}`;
  return `Stillme is listening at ${url}/graphql, on ${database}.\n\n${invitation}\n`;
}
