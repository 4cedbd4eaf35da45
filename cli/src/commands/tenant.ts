import { existsSync } from "node:fs";
import type { Config, NewTenant } from "@stillme/server";
import { Command } from "commander";
import { dataOption, jsonOption } from "../options.js";
import { printResult, showProgress } from "../output.js";

const createCommand = new Command("create")
  .description("create a tenant and its first secret key")
  .argument("<name>", "the app or company")
  .addOption(dataOption())
  .addOption(jsonOption())
  .action(async (name: string, options: { data: string; json?: boolean }) => {
    const { readConfig } = await import("@stillme/server");
    const config = readConfig(options.data);
    if (!config.databaseUrl && !existsSync(config.dataFolder))
      showProgress(`Creating a new data folder, ${config.dataFolder}`);
    const tenant = await create(config, name);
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

async function create(config: Config, name: string): Promise<NewTenant> {
  const { createTenant, DataFolderInUseError, openServices } = await import("@stillme/server");
  try {
    const services = await openServices(config);
    return await createTenant(services, name).finally(services.close);
  } catch (error) {
    if (!(error instanceof DataFolderInUseError) || !error.serverUrl) throw error;
    return createThroughServer(config, error.serverUrl, name);
  }
}

/** Only one process can open the embedded database, so ask the one that has. */
async function createThroughServer(config: Config, url: string, name: string): Promise<NewTenant> {
  const { readMasterSecrets } = await import("@stillme/server");
  const { Stillme } = await import("@stillme/sdk/node");
  const operator = new Stillme({ url, secretKey: (await readMasterSecrets(config)).operatorKey });
  const { createTenant } = await operator.request<{ createTenant: NewTenant }>(
    "mutation ($name: String!) { createTenant(name: $name) { tenantId secretKey } }",
    { name },
  );
  return createTenant;
}
