import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Services } from "../services.js";

const DATABASE_TIMEOUT_MS = 3_000;

/** The probe of readiness. */
export function serveHealth(app: FastifyInstance, services: Services): void {
  app.get("/healthz", async (_, reply) => {
    const up = await ask(services, "SELECT 1");
    return reply.status(up ? 200 : 503).send({ status: up ? "ok" : "no database" });
  });
}

/** Null if the database fails or is slow, which is just when the monitor must still answer. */
export function ask<Row>({ dataSource }: Services, sql: string, values?: unknown[]) {
  return Promise.race([
    dataSource.query<Row[]>(sql, values).catch(() => null),
    sleep(DATABASE_TIMEOUT_MS, null, { ref: false }),
  ]);
}
