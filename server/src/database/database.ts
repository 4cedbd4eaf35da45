import { TENANT_SETTING } from "@stillme/migrations";
import type { DataSource, QueryRunner } from "typeorm";
import { validate as isUuid } from "uuid";
import type { NewEvent } from "../events/event.entity.js";
import { appendEvents } from "../events/event-log.js";
import type { JobQueue } from "../jobs/job-queue.js";
import type { JobRequest } from "../jobs/job-requests.js";
import { REQUEST_STATEMENT_MS } from "../limits.js";
import { CONNECTIONS_PER_TENANT } from "./data-source.js";
import type { TenantTransaction } from "./tenant-transaction.js";
import { Turns } from "./turns.js";
import { NOTIFY_TOPICS, topicOf, type Wakeups } from "./wakeups.js";

const DEADLOCK_DETECTED = "40P01";
const ATTEMPTS = 3;

export interface DatabaseParts {
  dataSource: DataSource;
  tenantRole: string;
  jobs: JobQueue;
  wakeups: Wakeups;
  embedded: boolean;
  clock: () => number;
}

/** The way to tenants' rows. */
export class Database {
  readonly #parts: DatabaseParts;
  readonly #timeoutMs: number;
  readonly #turns: Turns;

  constructor(
    parts: DatabaseParts,
    timeoutMs = REQUEST_STATEMENT_MS,
    turns = new Turns(parts.embedded ? 1 : CONNECTIONS_PER_TENANT),
  ) {
    this.#parts = parts;
    this.#timeoutMs = timeoutMs;
    this.#turns = turns;
  }

  /** The same database, for work whose statements, or pauses between them, may take this long. */
  withTimeout(ms: number): Database {
    return new Database(this.#parts, ms, this.#turns);
  }

  /**
   * Runs `work` in one transaction, again if it lost a deadlock. It must query only through `tx`:
   * the embedded database has one connection, which the transaction holds.
   */
  async inTenant<Result>(
    tenantId: string,
    work: (tx: TenantTransaction) => Promise<Result>,
    secretKeyId?: string,
  ): Promise<Result> {
    if (!isUuid(tenantId)) throw new Error("A tenant's id must be a UUID.");
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#turns.take(tenantId, () => this.#attempt(tenantId, work, secretKeyId));
      } catch (error) {
        const deadlocked = (error as { code?: string }).code === DEADLOCK_DETECTED;
        if (!deadlocked || attempt === ATTEMPTS) throw error;
      }
    }
  }

  async #attempt<Result>(
    tenantId: string,
    work: (tx: TenantTransaction) => Promise<Result>,
    secretKeyId?: string,
  ): Promise<Result> {
    const { dataSource, tenantRole, wakeups, embedded, clock } = this.#parts;
    const topics = new Set<string>();
    const result = await dataSource.transaction(async (manager) => {
      const runner = manager.queryRunner as QueryRunner;
      const events: NewEvent[] = [];
      const jobs: JobRequest[] = [];
      const tx: TenantTransaction = {
        tenantId,
        now: new Date(clock()),
        manager,
        query: async (sql, parameters) => (await runner.query(sql, parameters, true)).records,
        async asLogin(step) {
          await tx.query("SET LOCAL ROLE NONE");
          const result = await step();
          await tx.query(`SET LOCAL ROLE ${tenantRole}`);
          return result;
        },
        emit: (event) => events.push({ secretKeyId, ...event }),
        enqueue: (job) => jobs.push(job),
      };
      // LOCAL, so that nothing is left on the connection for the pool's next user.
      await tx.query(
        `SET LOCAL ROLE ${tenantRole}; SET LOCAL ${TENANT_SETTING} = '${tenantId}';
         ${embedded ? "" : timeouts(this.#timeoutMs)}`,
      );
      const value = await work(tx);

      if (jobs.length > 0) {
        await tx.asLogin(async () => {
          for (const job of jobs) await this.#parts.jobs.send(job, tx);
        });
        for (const { queue } of jobs) topics.add(topicOf.queue(queue));
      }
      for (const { userId } of events) {
        topics.add(topicOf.tenant(tenantId));
        if (userId) topics.add(topicOf.user(userId));
      }
      if (topics.size > 0 && !embedded) {
        await tx.query(NOTIFY_TOPICS, [[...topics]]);
      }
      await appendEvents(tx, events);
      return value;
    });
    for (const topic of topics) wakeups.wake(topic);
    return result;
  }
}

/** The second one frees the locks of a process that froze, or lost its network, in a transaction. */
function timeouts(ms: number): string {
  return `SET LOCAL statement_timeout = ${ms}; SET LOCAL idle_in_transaction_session_timeout = ${ms}`;
}
