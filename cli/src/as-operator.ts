import type { Config, Services } from "@stillme/server";

interface Task<Result> {
  direct(services: Services): Promise<Result>;
  /** The same through the API. Its one field has the alias `result`. */
  query: string;
  variables: object;
}

/** Only one process can open the embedded database, so if a server has it, that one is asked. */
export async function asOperator<Result>(config: Config, task: Task<Result>): Promise<Result> {
  const { DataFolderInUseError, openServices, readMasterSecrets } = await import("@stillme/server");
  try {
    const services = await openServices(config);
    return await task.direct(services).finally(services.close);
  } catch (error) {
    if (!(error instanceof DataFolderInUseError) || !error.serverUrl) throw error;
    const { Stillme } = await import("@stillme/sdk/node");
    const secretKey = (await readMasterSecrets(config)).operatorKey;
    const operator = new Stillme({ url: error.serverUrl, secretKey });
    return (await operator.request<{ result: Result }>(task.query, task.variables)).result;
  }
}
