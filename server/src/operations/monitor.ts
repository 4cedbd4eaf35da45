import Fastify from "fastify";
import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { PostgresDriver } from "typeorm/driver/postgres/PostgresDriver.js";
import { QUEUES } from "../jobs/job-requests.js";
import type { Services } from "../services.js";
import { ask, serveHealth } from "./health.js";
import { type Address, listen } from "./listen.js";

interface QueueState {
  queue: string;
  waiting: number;
  running: number;
  oldestSeconds: number;
}

/** Serves probes and metrics on a port of their own, so that they are never public by accident. */
export async function startMonitor(services: Services, address: Address) {
  const ofProcess = new Registry();
  collectDefaultMetrics({ register: ofProcess });
  const app = Fastify();
  serveHealth(app, services);
  app.get("/metrics", async (_, reply) => {
    const registries = [services.metrics.registry, await measureDatabase(services), ofProcess];
    const all = Registry.merge(registries);
    return reply.type(all.contentType).send(await all.metrics());
  });
  const url = await listen(app, address, "--monitor-port");
  return { url, close: () => app.close() };
}

async function measureDatabase(services: Services): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `stillme_${name}`, help, labelNames, registers: [registry] });

  const pool = (services.dataSource.driver as PostgresDriver).master;
  gauge("database_connections_busy", "Pooled connections in use.").set(
    pool.totalCount - pool.idleCount,
  );
  gauge("database_waiting", "Calls that wait for a connection.").set(pool.waitingCount);

  const queues = await ask<QueueState>(
    services,
    `SELECT queue, count(*) FILTER (WHERE state < 'active')::int AS waiting,
       count(*) FILTER (WHERE state = 'active')::int AS running,
       greatest(0, extract(epoch FROM now() - min(start_after) FILTER (WHERE state < 'active')))::float8
         AS "oldestSeconds"
     FROM unnest($1::text[]) queue LEFT JOIN pgboss.job ON name = queue AND state <= 'active'
     GROUP BY queue`,
    [QUEUES],
  );
  gauge("database_up", "Whether the database answers.").set(queues ? 1 : 0);
  const jobs = gauge("jobs", "Jobs of all processes.", "queue", "state");
  const oldest = gauge("job_wait_seconds", "How long the oldest job has been due.", "queue");
  for (const { queue, waiting, running, oldestSeconds } of queues ?? []) {
    jobs.set({ queue, state: "waiting" }, waiting);
    jobs.set({ queue, state: "running" }, running);
    oldest.set({ queue }, oldestSeconds);
  }
  return registry;
}
