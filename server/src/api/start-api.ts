import type { Services } from "../services.js";
import { Dispatcher } from "../webhooks/dispatcher.js";
import { createApi } from "./context.js";
import { createHttpServer } from "./http.js";
import { createSchema } from "./schema.js";
import { serveSockets } from "./sockets.js";

export interface RunningApi {
  url: string;
  close(): Promise<void>;
}

export async function startApi(
  services: Services,
  { browserScript, ...address }: { host: string; port: number; browserScript?: string },
): Promise<RunningApi> {
  const api = createApi(services);
  const schema = createSchema();
  const app = await createHttpServer(api, schema);
  if (browserScript) {
    const headers = {
      "content-type": "text/javascript; charset=utf-8",
      "cache-control": "public, max-age=300",
    };
    app.get("/stillme.js", (_, reply) => reply.headers(headers).send(browserScript));
  }
  app.addHook("preClose", serveSockets(api, schema, app.server));
  const url = await app.listen(address).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "EADDRINUSE") throw cause;
    throw new Error(`Port ${address.port} is in use. Pass another with --port.`, { cause });
  });
  await services.dataFolder?.announceServer(url);
  const webhooks = new Dispatcher(services);
  return {
    url,
    async close() {
      await app.close();
      await webhooks.close();
    },
  };
}
