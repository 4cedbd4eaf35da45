import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult } from "../output.js";

export const operatorKeyCommand = new Command("operator-key")
  .description("print the key with which the API creates and lists tenants")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (options: { data: string; json?: boolean }) => {
    const { readConfig, readMasterSecrets } = await import("@stillme/server");
    const { operatorKey } = await readMasterSecrets(readConfig(options.data));
    printResult({ operatorKey }, options, () => operatorKey);
  });
