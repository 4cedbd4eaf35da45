import { setFlagsFromString } from "node:v8";
import { openServices, readConfig, startApi, startWorker } from "@stillme/server";
import { afterAll, beforeAll, vi } from "vitest";
import { sweepTenant } from "../../dist/retention/sweep.job.js";
import { TestClient } from "./test-client.js";
import { createTestDatabase } from "./test-database.js";
import { TestTenant } from "./test-tenant.js";

// A test's database is gone before optimizing its WebAssembly has paid off.
setFlagsFromString("--liftoff-only");

/** A real server and worker on a database of their own, with a clock that only the test moves. */
class TestApp {
  now = Date.parse("2030-01-01T00:00:00Z");

  async start(environment, apiOptions) {
    this.apiOptions = apiOptions;
    this.database = await createTestDatabase();
    this.config = readConfig(this.database.folder, {
      STILLME_LOG_LEVEL: "warn",
      ...this.database.environment,
      ...environment,
    });
    this.config.networks.budget = { steps: 10, windowsPerStep: 12 };
    await this.open();
  }

  async open(port = 0) {
    this.services = await openServices(this.config, { migrate: true, clock: () => this.now });
    this.api = await startApi(this.services, { host: "127.0.0.1", port, ...this.apiOptions });
    this.worker = await startWorker(this.services);
    this.url = this.api.url;
    this.operator = this.client(this.services.secrets.operatorKey);
  }

  async close() {
    await this.api.close();
    await this.worker.close();
    await this.services.close();
  }

  /** Keeps jobs waiting meanwhile, so that what they train on does not depend on who is quicker. */
  async withJobsHeld(work) {
    const { jobs, wakeups } = this.services;
    const held = vi.spyOn(jobs, "take").mockResolvedValue([]);
    try {
      await work();
    } finally {
      held.mockRestore();
      wakeups.wakeAll();
    }
  }

  advance(ms) {
    this.now += ms;
  }

  client(credential) {
    return new TestClient(this.url, credential);
  }

  async newTenant() {
    const created = await this.operator.run(
      'mutation { createTenant(name: "bank") { tenantId secretKey } }',
    );
    return new TestTenant(this, created);
  }

  sweep({ id }) {
    return sweepTenant(this.services, { tenantId: id, subjectId: id });
  }
}

export function useTestApp(environment = {}, apiOptions = {}) {
  const app = new TestApp();
  beforeAll(() => app.start(environment, apiOptions));
  afterAll(async () => {
    await app.close();
    await app.database.drop();
  });
  return app;
}
