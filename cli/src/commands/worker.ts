import { Command } from "commander";
import { DEFAULT_DATA_FOLDER } from "../options.js";
import { untilSignal } from "../until-signal.js";

export const workerCommand = new Command("worker")
  .description("run training jobs for the servers on DATABASE_URL")
  .action(async () => {
    const { openServices, readConfig, startWorker } = await import("@stillme/server");
    const config = readConfig(DEFAULT_DATA_FOLDER);
    if (!config.databaseUrl) {
      throw new Error(
        "A worker needs DATABASE_URL. On the embedded database, `stillme serve` trains.",
      );
    }
    const services = await openServices(config);
    try {
      const stopped = untilSignal();
      const worker = await startWorker(services);
      console.log(`Stillme's worker is running, with ${worker.threads} threads.`);
      await stopped;
      await worker.close();
    } finally {
      await services.close();
    }
  });
