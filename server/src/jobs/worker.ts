import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Backend } from "@stillme/ml/deep";
import { JOB_STATEMENT_MS } from "../limits.js";
import { ModelCache } from "../models/model-cache.js";
import { NetworkThreads } from "../networks/network-threads.js";
import { HOUSEKEEPING_INTERVAL_MS, keepHouse } from "../retention/housekeeping.js";
import type { Services } from "../services.js";
import { BEAT_MS, Heartbeat } from "../workers/heartbeat.js";
import type { JobContext } from "./job-context.js";
import { RENEW_LEASES_MS } from "./job-queue.js";
import { runLanes } from "./lanes.js";
import { ThreadPool } from "./thread-pool.js";

const TRAINING_SCRIPT = new URL("../training/training.thread.js", import.meta.url);

export interface RunningWorker {
  threads: number;
  /** The backend on which networks run. Asking chooses it, if no job has. */
  backend(): Promise<Backend>;
  /** Running jobs are cut short, and go back to the queue. */
  close(): Promise<void>;
}

export async function startWorker(services: Services): Promise<RunningWorker> {
  const { jobs, logger, config } = services;
  const networks = new NetworkThreads(services);
  // A backend that was asked for by name and is missing must fail now, and not at the first job.
  if (config.networks.backend) {
    await networks.start().catch(async (error) => {
      await networks.close();
      throw error;
    });
  }
  if (services.dataFolder) await jobs.retryRunningJobs();
  const threads = availableParallelism();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const context: JobContext = {
    ...services,
    database: services.database.withTimeout(JOB_STATEMENT_MS),
    trainer: new ThreadPool(TRAINING_SCRIPT, { threads }),
    networks,
    modelCache: new ModelCache(),
    stopping: stop.signal,
  };
  const lanes = runLanes(context, threads);

  const repeat = async (intervalMs: number, chore: () => Promise<void>, failure: string) => {
    while (!stop.signal.aborted) {
      await chore().catch((err) => logger.error({ err }, failure));
      await sleep(intervalMs, undefined, { signal: stop.signal }).catch(() => {});
    }
  };
  const heartbeat = new Heartbeat(services, threads);
  const chores = [
    repeat(BEAT_MS, () => heartbeat.beat(networks.chosenBackend), "could not announce the worker"),
    repeat(HOUSEKEEPING_INTERVAL_MS, () => keepHouse(services), "housekeeping failed"),
    repeat(RENEW_LEASES_MS, () => jobs.renewLeases(), "could not renew the leases of jobs"),
  ];

  return {
    threads,
    backend: async () => (await networks.start()).backend,
    async close() {
      stop.abort();
      await Promise.all([context.trainer.close(), networks.close(), lanes, ...chores]);
      await heartbeat.leave();
    },
  };
}
