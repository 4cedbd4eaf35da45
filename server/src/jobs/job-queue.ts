import PgBoss from "pg-boss";
import type { DataSource } from "typeorm";
import type { PostgresDriver } from "typeorm/driver/postgres/PostgresDriver.js";
import { oneProcessAtATime } from "../database/migrate.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Logger } from "../logger.js";
import {
  type JobData,
  type JobRequest,
  QUEUE_EXPIRY,
  QUEUES,
  type QueueName,
} from "./job-requests.js";

export type Job = PgBoss.Job<JobData>;

/** A job whose worker has not renewed it for this long goes back to the queue. */
const LEASE_SECONDS = 15;
export const RENEW_LEASES_MS = 3_000;

/** pg-boss, on the pool of the data source, since the embedded database has no second one. */
export class JobQueue {
  readonly #boss: PgBoss;
  readonly #dataSource: DataSource;
  /** The jobs that this process has taken, with the time at which each counts as stuck. */
  readonly #running = new Map<Job, number>();

  private constructor(boss: PgBoss, dataSource: DataSource) {
    this.#boss = boss;
    this.#dataSource = dataSource;
  }

  static async open(dataSource: DataSource, logger: Logger, migrate: boolean): Promise<JobQueue> {
    const pool = (dataSource.driver as PostgresDriver).master;
    const boss = new PgBoss({
      db: {
        executeSql: (text, values) =>
          pool.query(text, values).catch((err: Error) => {
            // pg-boss swallows a failure to fetch, which would stop all training without a word.
            logger.warn({ err }, "a query of the job queue failed");
            throw err;
          }),
      },
      migrate,
      schedule: false,
      maintenanceIntervalSeconds: 30,
      archiveCompletedAfterSeconds: 3_600,
      deleteAfterDays: 1,
    });
    boss.on("error", (err) => logger.error({ err }, "the job queue failed"));
    const start = async () => {
      await boss.start();
      for (const name of migrate ? QUEUES : []) {
        // "short" keeps at most one waiting job for each subject.
        await boss.createQueue(name, { name, policy: "short" });
      }
    };
    // The lock takes a connection. A database that has only one has no other process either.
    await (pool.options.max > 1 ? oneProcessAtATime(dataSource, start) : start());
    return new JobQueue(boss, dataSource);
  }

  async send({ queue, subjectId, priority = 0 }: JobRequest, tx: TenantTransaction): Promise<void> {
    await this.#boss.send(queue, { tenantId: tx.tenantId, subjectId } satisfies JobData, {
      priority,
      singletonKey: subjectId,
      expireInSeconds: LEASE_SECONDS,
      retryLimit: 3,
      retryDelay: 1,
      retryBackoff: true,
      db: { executeSql: async (text, values) => ({ rows: await tx.query(text, values) }) },
    });
  }

  async take(queue: QueueName, batchSize: number): Promise<Job[]> {
    const jobs = await this.#boss.fetch<JobData>(queue, { batchSize });
    for (const job of jobs) this.#running.set(job, performance.now() + 1000 * QUEUE_EXPIRY[queue]);
    return jobs;
  }

  complete(job: Job): Promise<void> {
    this.#running.delete(job);
    return this.#boss.complete(job.name, job.id);
  }

  fail(job: Job, message: string): Promise<void> {
    this.#running.delete(job);
    return this.#boss.fail(job.name, job.id, { message });
  }

  /** Keeps this process's jobs its own, and frees those of workers that have died. */
  async renewLeases(): Promise<void> {
    const jobs = [...this.#running].flatMap(([job, stuckAt]) =>
      performance.now() < stuckAt ? [job] : [],
    );
    // pg-boss has no heartbeat, and counts a job's time from its start.
    await this.#dataSource.query(
      `UPDATE pgboss.job SET started_on = now()
       WHERE (name, id) IN (SELECT * FROM unnest($1::text[], $2::uuid[])) AND state = 'active'`,
      [jobs.map(({ name }) => name), jobs.map(({ id }) => id)],
    );
    await this.#boss.expire();
  }

  /** For a process that knows itself to be the only worker: a running job died with the last one. */
  async retryRunningJobs(): Promise<void> {
    const jobs = await this.#dataSource.query(
      "SELECT name, id FROM pgboss.job WHERE state = 'active'",
    );
    for (const job of jobs) await this.fail(job, "The process ended.");
  }

  close(): Promise<void> {
    return this.#boss.stop({ graceful: false });
  }
}
