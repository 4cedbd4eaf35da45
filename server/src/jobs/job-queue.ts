import PgBoss from "pg-boss";
import type { DataSource } from "typeorm";
import type { PostgresDriver } from "typeorm/driver/postgres/PostgresDriver.js";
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

/** pg-boss, on the pool of the data source, since the embedded database has no second one. */
export class JobQueue {
  readonly #boss: PgBoss;
  readonly #dataSource: DataSource;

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
    await boss.start();
    for (const name of migrate ? QUEUES : []) {
      // "short" keeps at most one waiting job for each subject.
      await boss.createQueue(name, { name, policy: "short" });
    }
    return new JobQueue(boss, dataSource);
  }

  async send({ queue, subjectId, priority = 0 }: JobRequest, tx: TenantTransaction): Promise<void> {
    await this.#boss.send(queue, { tenantId: tx.tenantId, subjectId } satisfies JobData, {
      priority,
      singletonKey: subjectId,
      expireInSeconds: QUEUE_EXPIRY[queue],
      retryLimit: 3,
      retryDelay: 1,
      retryBackoff: true,
      db: { executeSql: async (text, values) => ({ rows: await tx.query(text, values) }) },
    });
  }

  take(queue: QueueName, batchSize: number): Promise<Job[]> {
    return this.#boss.fetch<JobData>(queue, { batchSize });
  }

  complete({ name, id }: Job): Promise<void> {
    return this.#boss.complete(name, id);
  }

  fail({ name, id }: Pick<Job, "name" | "id">, message: string): Promise<void> {
    return this.#boss.fail(name, id, { message });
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
