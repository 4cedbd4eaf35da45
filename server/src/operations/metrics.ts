import { Counter, Gauge, Histogram, Registry } from "prom-client";

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** What one process counts. No label names a tenant or a user, so the series stay few. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = new Histogram({
    name: "stillme_http_request_seconds",
    help: "HTTP requests, from arrival to answer.",
    labelNames: ["listener", "route", "status"],
    buckets: SECONDS,
    registers: [this.registry],
  });

  readonly operations = new Counter({
    name: "stillme_operations_total",
    help: "GraphQL operations over HTTP and sockets, by error code or OK.",
    labelNames: ["operation", "code"],
    registers: [this.registry],
  });

  readonly sockets = new Gauge({
    name: "stillme_open_sockets",
    help: "Open graphql-ws sockets.",
    labelNames: ["listener"],
    registers: [this.registry],
  });

  readonly webhookAttempts = new Counter({
    name: "stillme_webhook_attempts_total",
    help: "Requests to webhook endpoints.",
    labelNames: ["outcome"],
    registers: [this.registry],
  });
}
