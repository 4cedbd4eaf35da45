import { ApiError } from "../errors.js";
import { MAX_WAITING_BATCHES } from "../limits.js";
import { ModelCache } from "../models/model-cache.js";
import type { Services } from "../services.js";
import { sessionNotFound } from "../sessions/session-view.js";
import { answerOf } from "../sessions/standing.js";
import type { BatchAnswer } from "./batch.entity.js";
import { commitGroup } from "./commit-group.js";
import { type Decision, decideBatch, earlierAnswer } from "./decide-batch.js";
import type { Batch } from "./decode.js";
import { loadGroup } from "./load-group.js";

/** Bounds how long scoring one group can hold the event loop. */
const MAX_GROUP_BYTES = 192 * 1024;

interface Waiting {
  batch: Batch;
  resolve(answer: BatchAnswer): void;
  reject(error: unknown): void;
}

/** Commits each tenant's waiting batches together: those that arrive meanwhile are the next group. */
export class BatchWriter {
  readonly #services: Services;
  readonly #modelCache = new ModelCache();
  readonly #queues = new Map<string, Waiting[]>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** Resolves once the batch is committed. */
  submit(tenantId: string, batch: Batch): Promise<BatchAnswer> {
    return new Promise((resolve, reject) => {
      const waiting = { batch, resolve, reject };
      const queue = this.#queues.get(tenantId);
      if (!queue) {
        void this.#drain(tenantId, [waiting]);
      } else if (queue.length < MAX_WAITING_BATCHES) {
        queue.push(waiting);
      } else {
        const message = `${MAX_WAITING_BATCHES} batches are waiting already. Send this one again.`;
        reject(new ApiError("OVERLOADED", message, { retryAfterMs: 1_000 }));
      }
    });
  }

  async #drain(tenantId: string, queue: Waiting[]): Promise<void> {
    this.#queues.set(tenantId, queue);
    while (queue.length > 0) {
      const group = takeGroup(queue);
      try {
        queue.unshift(...(await this.#write(tenantId, group)));
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.#queues.delete(tenantId);
  }

  /** Answers what it can, and returns the batches that must be decided again on newer state. */
  async #write(tenantId: string, group: Waiting[]): Promise<Waiting[]> {
    const { database, keyring, clock } = this.#services;
    const batches = group.map(({ batch }) => batch);
    const loaded = await database.inTenant(tenantId, (tx) =>
      loadGroup(tx, batches, keyring, this.#modelCache),
    );

    const again: Waiting[] = [];
    const byProfile = new Map<string, [Waiting, Decision]>();
    for (const waiting of group) {
      try {
        const stored = loaded.get(waiting.batch.sessionId);
        if (!stored) throw sessionNotFound();
        const { profileId } = stored.view;
        const answer = earlierAnswer(waiting.batch, stored);
        if (answer) waiting.resolve(answer);
        else if (byProfile.has(profileId)) again.push(waiting);
        else byProfile.set(profileId, [waiting, await decideBatch(waiting.batch, stored, clock())]);
      } catch (error) {
        waiting.reject(error);
      }
    }
    if (byProfile.size === 0) return again;

    const decisions = [...byProfile.values()].map(([, decision]) => decision);
    const committed = await database.inTenant(tenantId, async (tx) =>
      commitGroup(tx, await keyring.cipherOf(tx), decisions),
    );
    for (const [waiting, decision] of byProfile.values()) {
      if (committed.has(decision)) waiting.resolve(answerOf(decision.standing));
      else again.push(waiting);
    }
    return again;
  }
}

/** Takes the first waiting batch of each session out of the queue, as far as a group has room. */
function takeGroup(queue: Waiting[]): Waiting[] {
  const group = new Map<string, Waiting>();
  let bytes = 0;
  for (const waiting of queue.splice(0)) {
    const { sessionId, packed } = waiting.batch;
    if (bytes >= MAX_GROUP_BYTES || group.has(sessionId)) {
      queue.push(waiting);
    } else {
      group.set(sessionId, waiting);
      bytes += packed.length;
    }
  }
  return [...group.values()];
}
