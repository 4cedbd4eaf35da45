import { Command } from "commander";
import { backendOption } from "../families.js";
import { DEFAULT_DATA_FOLDER } from "../options.js";
import { untilSignal } from "../until-signal.js";
import { hostOption, monitorOption } from "./listener-options.js";

interface WorkerOptions {
  backend?: string;
  migrate?: boolean;
  host: string;
  monitorPort?: number;
}

export const workerCommand = new Command("worker")
  .description(
    "train models and score networks for the servers on DATABASE_URL, on a GPU if there is one",
  )
  .addOption(backendOption().env("STILLME_BACKEND"))
  .option("--migrate", "apply migrations first")
  .addOption(monitorOption())
  .addOption(hostOption())
  .action(async ({ backend, migrate, host, monitorPort }: WorkerOptions) => {
    const { openServices, readConfig, startMonitor, startWorker } = await import("@stillme/server");
    const config = readConfig(DEFAULT_DATA_FOLDER, {
      ...process.env,
      STILLME_BACKEND: backend,
    });
    if (!config.databaseUrl) {
      throw new Error(
        "A worker needs DATABASE_URL. On the embedded database, `stillme serve` trains.",
      );
    }
    const services = await openServices(config, { migrate });
    try {
      const stopped = untilSignal();
      const worker = await startWorker(services);
      const { name, device } = await worker.backend();
      const monitor =
        monitorPort === undefined
          ? null
          : await startMonitor(services, { host, port: monitorPort });
      console.log(
        `Stillme's worker is running: ${worker.threads} threads, and ${name} on ${device} for networks.`,
      );
      if (monitor) console.log(`Metrics are at ${monitor.url}/metrics.`);
      await stopped;
      await monitor?.close();
      await worker.close();
    } finally {
      await services.close();
    }
  });
