import { existsSync } from "node:fs";
import { Command } from "commander";
import { asOperator } from "../as-operator.js";
import { dataOption, jsonOption } from "../options.js";
import { printResult, showProgress } from "../output.js";

const createCommand = new Command("create")
  .description("create a tenant and its first secret key")
  .argument("<name>", "the app or company")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (name: string, options: { data: string; json?: boolean }) => {
    const { createTenant, readConfig } = await import("@stillme/server");
    const config = readConfig(options.data);
    if (!config.databaseUrl && !existsSync(config.dataFolder))
      showProgress(`Creating a new data folder, ${config.dataFolder}`);
    const tenant = await asOperator(config, {
      direct: (services) => createTenant(services, name),
      query:
        "mutation ($name: String!) { result: createTenant(name: $name) { tenantId secretKey } }",
      variables: { name },
    });
    printResult(
      tenant,
      options,
      ({ tenantId, secretKey }) =>
        `Tenant:     ${tenantId}\nSecret key: ${secretKey}\n\nKeep the key now: it is not shown again.`,
    );
  });

export const tenantCommand = new Command("tenant")
  .description("manage tenants")
  .addCommand(createCommand);
