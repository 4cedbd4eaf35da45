import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { BackupSummary, Config } from "@stillme/server";
import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult, showProgress } from "../output.js";

export const backupCommand = new Command("backup")
  .description("write the whole database to a file, sealed under the master key")
  .argument("<file>", "a new file, or - for standard output")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (file: string, options: { data: string; json?: boolean }) => {
    const { readConfig, writeBackup } = await import("@stillme/server");
    const config = readConfig(options.data);
    if (file === "-") showProgress(describe(await writeBackup(config, process.stdout)));
    else printResult(await writeFile(config, file), options, describe);
  });

/** The file gets its name only once it is whole and on disk. */
async function writeFile(config: Config, file: string): Promise<BackupSummary> {
  const { writeBackup } = await import("@stillme/server");
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  const partial = `${file}.partial`;
  const output = createWriteStream(partial, { mode: 0o600, flush: true });
  await once(output, "open");
  try {
    const summary = await writeBackup(config, output);
    await rename(partial, file);
    return summary;
  } finally {
    output.destroy();
    await rm(partial, { force: true });
  }
}

function describe({ rows, tenants }: BackupSummary): string {
  return `Backed up. Tenants: ${tenants}, rows: ${rows}. It opens only with the master key, so keep that too, in another place.`;
}
