import { randomBytes } from "node:crypto";
import { Stillme } from "@stillme/sdk/node";
import {
  type ApiOptions,
  admitDemoOperator,
  createTenant,
  openServices,
  type RunningWorker,
  readConfig,
  startApi,
  startWorker,
} from "@stillme/server";
import { showProgress } from "../output.js";
import { CAST } from "./cast.js";
import { DemoClock } from "./clock.js";
import { enrollCast, HISTORY_MS, playPastDay, trainCast } from "./history.js";
import { Traffic } from "./traffic.js";

/** Serves a tenant of simulated people from `folder`, until `signal` aborts. */
export async function runDemo(
  folder: string,
  listeners: ApiOptions,
  signal: AbortSignal,
): Promise<void> {
  const clock = new DemoClock(HISTORY_MS, signal);
  // Not the environment's settings, so that the demo never writes to a real database.
  const config = readConfig(folder, { STILLME_LOG_LEVEL: "warn" });
  const services = await openServices(config, { clock: clock.now });
  let worker: RunningWorker | undefined;
  let closeApi = async () => {};
  try {
    const { tenantId, secretKey } = await createTenant(services, "Demo bank", { simulated: true });
    const demo = { tenantId, stageTakeover: () => traffic.stageTakeover() };
    const { url, close } = await startApi(services, { ...listeners, demo });
    closeApi = close;
    const stage = { stillme: new Stillme({ url, secretKey }), url, clock, report: showProgress };
    const traffic: Traffic = new Traffic(stage);

    showProgress(`Enrolling ${CAST.length} simulated people`);
    await enrollCast(stage);
    showProgress("Training their models");
    worker = await startWorker(services);
    await trainCast(stage);
    showProgress("Playing their last day");
    await playPastDay(stage);

    const account = { email: "demo@example.com", password: randomBytes(12).toString("base64url") };
    console.log(`
The demo is live. Its people are simulated, and it is deleted when you stop it.

  Open ${url}${await admitDemoOperator(services, account)}

That link works once. After it, sign in as ${account.email} with ${account.password}`);
    await traffic.run();
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await closeApi();
    await worker?.close();
    await services.close();
  }
}
