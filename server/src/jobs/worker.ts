import { setMaxListeners } from "node:events";
import { topicOf } from "../database/wakeups.js";
import { trainDetector } from "../minors/train-detector.job.js";
import { ModelCache } from "../models/model-cache.js";
import { HOUSEKEEPING_INTERVAL_MS, keepHouse } from "../retention/housekeeping.js";
import { sweepTenant } from "../retention/sweep.job.js";
import type { Services } from "../services.js";
import { buildSpace } from "../training/build-space.job.js";
import { trainProfile } from "../training/train-profile.job.js";
import { Trainer } from "../training/trainer.js";
import type { JobContext } from "./job-context.js";
import type { Job } from "./job-queue.js";
import type { JobData, QueueName } from "./job-requests.js";

/** New jobs wake the worker. This is for retries, which come due without a word. */
const POLL_MS = 2_000;

const HANDLERS: Record<QueueName, (context: JobContext, data: JobData) => Promise<void>> = {
  "build-space": buildSpace,
  "train-profile": trainProfile,
  "train-detector": trainDetector,
  sweep: sweepTenant,
};

export interface RunningWorker {
  threads: number;
  /** Running jobs are cut short, and go back to the queue. */
  close(): Promise<void>;
}

export async function startWorker(services: Services): Promise<RunningWorker> {
  const { jobs, logger } = services;
  if (services.dataFolder) await jobs.retryRunningJobs();
  const trainer = new Trainer();
  const context = { ...services, trainer, modelCache: new ModelCache() };
  const stop = new AbortController();
  setMaxListeners(trainer.threads, stop.signal);
  const lanes = Array.from({ length: trainer.threads }, () => runLane(context, stop.signal));

  const tidy = () =>
    keepHouse(services).catch((err) => logger.error({ err }, "housekeeping failed"));
  let housekeeping = tidy();
  const timer = setInterval(() => {
    housekeeping = housekeeping.then(tidy);
  }, HOUSEKEEPING_INTERVAL_MS);

  return {
    threads: trainer.threads,
    async close() {
      stop.abort();
      clearInterval(timer);
      await trainer.close();
      await Promise.all([...lanes, housekeeping]);
    },
  };
}

/** pg-boss's own loop waits out its polling interval after every job, so this one replaces it. */
async function runLane(context: JobContext, stop: AbortSignal): Promise<void> {
  const waitForJobs = context.wakeups.listen(topicOf.jobs, stop);
  while (!stop.aborted) {
    const job = await context.jobs.take();
    if (!job) await waitForJobs(POLL_MS);
    else {
      await runJob(context, job, stop).catch((err) =>
        context.logger.error({ err, jobId: job.id }, "a job's outcome could not be recorded"),
      );
    }
  }
}

async function runJob(context: JobContext, job: Job, stop: AbortSignal): Promise<void> {
  try {
    await HANDLERS[job.name as QueueName](context, job.data);
  } catch (err) {
    if (!stop.aborted) context.logger.error({ err, queue: job.name, ...job.data }, "a job failed");
    return context.jobs.fail(job, (err as Error).message);
  }
  return context.jobs.complete(job);
}
