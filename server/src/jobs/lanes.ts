import { topicOf } from "../database/wakeups.js";
import { trainDetector } from "../minors/train-detector.job.js";
import { scoreBatches } from "../networks/score-batches.job.js";
import { trainNetworks } from "../networks/train-networks.job.js";
import { sweepTenant } from "../retention/sweep.job.js";
import { buildSpace } from "../training/build-space.job.js";
import { trainProfile } from "../training/train-profile.job.js";
import type { JobContext } from "./job-context.js";
import type { Job } from "./job-queue.js";
import type { JobData, QueueName } from "./job-requests.js";

/** New jobs wake the worker. This is for retries, which come due without a word. */
const POLL_MS = 2_000;

type Handler = (context: JobContext, job: JobData) => Promise<void>;

/** In the order in which they are looked at. */
const SHORT_JOBS: [QueueName, Handler][] = [
  ["build-space", buildSpace],
  ["train-profile", trainProfile],
  ["train-detector", trainDetector],
  ["sweep", sweepTenant],
];

/** Each kind of work has lanes of its own, so that minutes of a network hold up nothing else. */
export function runLanes(context: JobContext, threads: number): Promise<unknown> {
  return Promise.all([
    ...Array.from({ length: threads }, () =>
      runLane(
        context,
        SHORT_JOBS.map(([queue]) => queue),
        () => takeOne(context, SHORT_JOBS),
      ),
    ),
    runLane(context, ["score-batches"], () => takeOne(context, [["score-batches", scoreBatches]])),
    runNetworkLane(context),
  ]);
}

/** pg-boss's own loop waits out its polling interval after every job, so this one replaces it. */
async function runLane(
  context: JobContext,
  queues: QueueName[],
  work: () => Promise<boolean>,
): Promise<void> {
  const waitForJobs = context.wakeups.listen(queues.map(topicOf.queue), context.stopping);
  while (!context.stopping.aborted) {
    if (!(await work())) await waitForJobs(POLL_MS);
  }
}

async function takeOne(context: JobContext, handlers: [QueueName, Handler][]): Promise<boolean> {
  for (const [queue, handler] of handlers) {
    const [job] = await context.jobs.take(queue, 1);
    if (!job) continue;
    await settle(context, [job], handler(context, job.data));
    return true;
  }
  return false;
}

/** Keeps as many batches of profiles in training as the backend has threads for. */
async function runNetworkLane(context: JobContext): Promise<void> {
  const running = new Set<Promise<unknown>>();
  await runLane(context, ["train-networks"], async () => {
    const jobs = await context.jobs.take("train-networks", 1);
    if (jobs.length === 0) return false;
    const setup = await context.networks.start().catch(() => null);
    if (setup && setup.profilesPerBatch > 1) {
      jobs.push(...(await context.jobs.take("train-networks", setup.profilesPerBatch - 1)));
    }
    const batch = settle(
      context,
      jobs,
      trainNetworks(
        context,
        jobs.map(({ data }) => data),
      ),
    ).finally(() => running.delete(batch));
    running.add(batch);
    if (running.size >= (setup?.training.threads ?? 1)) await Promise.race(running);
    return true;
  });
  await Promise.all(running);
}

async function settle(
  { jobs: queue, logger, stopping }: JobContext,
  jobs: Job[],
  work: Promise<void>,
): Promise<void> {
  const failure = await work.then(
    () => null,
    (error: Error) => error,
  );
  for (const job of jobs) {
    if (failure && !stopping.aborted)
      logger.error({ err: failure, queue: job.name, ...job.data }, "a job failed");
    // If this fails too, the job expires and runs again.
    await (failure ? queue.fail(job, failure.message) : queue.complete(job)).catch(() => {});
  }
}
