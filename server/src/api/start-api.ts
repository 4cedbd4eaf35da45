import type { FastifyInstance } from "fastify";
import type { Demo } from "../demo/demo.js";
import { type Address, listen } from "../operations/listen.js";
import { observeOperations, observeRequests } from "../operations/observe.js";
import type { Services } from "../services.js";
import { lanAddresses, signOwnCertificate } from "../trials/lan.js";
import { Dispatcher } from "../webhooks/dispatcher.js";
import { serveConsole } from "./console-files.js";
import { type Api, createApi } from "./context.js";
import { createHttpServer } from "./http.js";
import { createSchema } from "./schema.js";
import { serveSockets } from "./sockets.js";

const SCRIPT_HEADERS = {
  "content-type": "text/javascript; charset=utf-8",
  "cache-control": "public, max-age=300",
};

export interface ApiOptions extends Address {
  browserScript?: string;
  /** A second listener, which takes only session tokens. */
  publicAddress?: Address;
  /** The console's static export. */
  consoleFolder?: string;
  /** A third listener, on every address and over HTTPS, for a phone to try Stillme. */
  lanPort?: number;
  demo?: Demo;
}

export interface RunningApi {
  url: string;
  publicUrl: string | null;
  lanOrigins: string[];
  close(): Promise<void>;
}

export async function startApi(services: Services, options: ApiOptions): Promise<RunningApi> {
  const { browserScript, publicAddress, consoleFolder, lanPort, demo } = options;
  const api = { ...createApi(services), demo };
  const schema = createSchema();
  observeOperations(schema);

  const apps: FastifyInstance[] = [];
  const closeListeners = () => Promise.all(apps.map((app) => app.close()));
  const createListener = async (served: Api, tls?: { key: string; cert: string }) => {
    const app = await createHttpServer(served, schema, tls);
    apps.push(app);
    observeRequests(app, services, served.listener);
    if (browserScript) {
      app.get("/stillme.js", (_, reply) => reply.headers(SCRIPT_HEADERS).send(browserScript));
    }
    app.addHook("preClose", serveSockets(served, schema, app.server));
    return app;
  };

  try {
    const main = await createListener(api);
    if (consoleFolder) await serveConsole(main, consoleFolder);
    const url = await listen(main, options, "--port");
    const forPhones = publicAddress && (await createListener({ ...api, listener: "public" }));
    const publicUrl = forPhones ? await listen(forPhones, publicAddress, "--public-port") : null;
    if (lanPort !== undefined) {
      const addresses = lanAddresses();
      const lan = await createListener(
        { ...api, listener: "public" },
        await signOwnCertificate(addresses),
      );
      if (consoleFolder) await serveConsole(lan, consoleFolder, (path) => path === "/phone");
      const { port } = new URL(await listen(lan, { host: "0.0.0.0", port: lanPort }, "--lan"));
      api.lanOrigins.push(...addresses.map((address) => `https://${address}:${port}`));
    }
    await services.dataFolder?.announceServer(url);
    const webhooks = new Dispatcher(services);
    return {
      url,
      publicUrl,
      lanOrigins: api.lanOrigins,
      async close() {
        await closeListeners();
        await webhooks.close();
      },
    };
  } catch (error) {
    await closeListeners();
    throw error;
  }
}
