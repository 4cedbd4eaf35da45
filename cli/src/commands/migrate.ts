import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult } from "../output.js";

export const migrateCommand = new Command("migrate")
  .description("bring the database's tables up to date")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (options: { data: string; json?: boolean }) => {
    const { openServices, readConfig } = await import("@stillme/server");
    const services = await openServices(readConfig(options.data), { migrate: true });
    await services.close();
    printResult({ applied: services.appliedMigrations }, options, ({ applied }) =>
      applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.",
    );
  });
