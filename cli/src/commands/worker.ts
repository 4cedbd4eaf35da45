import { Command } from "commander";
import { backendOption } from "../families.js";
import { DEFAULT_DATA_FOLDER } from "../options.js";
import { untilSignal } from "../until-signal.js";

export const workerCommand = new Command("worker")
  .description(
    "train models and score networks for the servers on DATABASE_URL, on a GPU if there is one",
  )
  .addOption(backendOption().env("STILLME_BACKEND"))
  .action(async (options: { backend?: string }) => {
    const { openServices, readConfig, startWorker } = await import("@stillme/server");
    const config = readConfig(DEFAULT_DATA_FOLDER, {
      ...process.env,
      STILLME_BACKEND: options.backend,
    });
    if (!config.databaseUrl) {
      throw new Error(
        "A worker needs DATABASE_URL. On the embedded database, `stillme serve` trains.",
      );
    }
    const services = await openServices(config);
    try {
      const stopped = untilSignal();
      const worker = await startWorker(services);
      const { name, device } = await worker.backend();
      console.log(
        `Stillme's worker is running: ${worker.threads} threads, and ${name} on ${device} for networks.`,
      );
      await stopped;
      await worker.close();
    } finally {
      await services.close();
    }
  });
