import { open } from "node:fs/promises";
import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult } from "../output.js";

export const restoreCommand = new Command("restore")
  .description("fill an empty database, embedded or on DATABASE_URL, from a backup")
  .argument("<file>", "what `stillme backup` wrote, or - for standard input")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (file: string, options: { data: string; json?: boolean }) => {
    const { readConfig, restoreBackup } = await import("@stillme/server");
    const input = file === "-" ? process.stdin : (await open(file)).createReadStream();
    printResult(
      await restoreBackup(readConfig(options.data), input),
      options,
      ({ rows, tenants, createdAt }) =>
        `Restored the backup of ${createdAt}. Tenants: ${tenants}, rows: ${rows}.`,
    );
  });
