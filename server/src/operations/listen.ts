import type { FastifyInstance } from "fastify";

export interface Address {
  host: string;
  port: number;
}

/** Starts a listener that also answers the probe of liveness. `option` is how a user picks its port. */
export function listen(app: FastifyInstance, { host, port }: Address, option: string) {
  // It asks nothing of the database, since a restart would not bring that back.
  app.get("/livez", async () => ({ status: "ok" }));
  return app.listen({ host, port }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "EADDRINUSE") throw cause;
    throw new Error(`Port ${port} is in use. Pass another with ${option}.`, { cause });
  });
}
