import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult } from "../output.js";

export const rotateMasterKeyCommand = new Command("rotate-master-key")
  .description("move the database to STILLME_NEW_MASTER_KEY, or to a new key file")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (options: { data: string; json?: boolean }) => {
    const { readConfig, rotateMasterKey } = await import("@stillme/server");
    const newKey = process.env.STILLME_NEW_MASTER_KEY || undefined;
    printResult(
      await rotateMasterKey(readConfig(options.data), newKey),
      options,
      ({ keyFile, oldKeyFile }) =>
        `${keyFile ? `The new key is in ${keyFile}.` : "Now set STILLME_MASTER_KEY to the new key."}
The operator key, session tokens and each tenant's modelSigningKey have changed with it.
Earlier backups open only with the old key, so make a new one.${oldKeyFile ? `\nThe old key is in ${oldKeyFile}: move it to where you keep keys.` : ""}`,
    );
  });
