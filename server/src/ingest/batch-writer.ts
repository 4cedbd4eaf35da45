import { setImmediate as yieldToOthers } from "node:timers/promises";
import { Turns } from "../database/turns.js";
import { ModelCache } from "../models/model-cache.js";
import type { Services } from "../services.js";
import { sessionNotFound } from "../sessions/session-view.js";
import { answerOf } from "../sessions/standing.js";
import type { BatchAnswer } from "./batch.entity.js";
import { commitGroup } from "./commit-group.js";
import { type Decision, decideBatch, earlierAnswer } from "./decide-batch.js";
import type { Batch } from "./decode.js";
import { loadGroup, type Stored } from "./load-group.js";

const MAX_GROUP_BYTES = 192 * 1024;
/** Of one tenant: one being read, one being scored and one being committed. */
const GROUPS_AT_ONCE = 3;
/** A group costs a dozen queries whatever its size, so fewer batches wait for the one under way. */
const WORTH_ANOTHER_GROUP = 8;

interface Waiting {
  batch: Batch;
  resolve(answer: BatchAnswer): void;
  reject(error: unknown): void;
}

/** One tenant's batches. The requests that wait for them are bounded, so this is too. */
interface Line {
  queue: Waiting[];
  groups: number;
  /** The sessions that have a batch in a group, and whose next ones must not overtake it. */
  busy: Set<string>;
}

/** Commits each tenant's waiting batches together: those that arrive meanwhile are the next group. */
export class BatchWriter {
  readonly #services: Services;
  readonly #modelCache = new ModelCache();
  /** Groups that were scored side by side would finish together, and then all wait for the database. */
  readonly #scoring = new Turns(1);
  readonly #lines = new Map<string, Line>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** Resolves once the batch is committed. */
  submit(tenantId: string, batch: Batch): Promise<BatchAnswer> {
    return new Promise((resolve, reject) => {
      const line = this.#lines.get(tenantId) ?? { queue: [], groups: 0, busy: new Set() };
      this.#lines.set(tenantId, line);
      line.queue.push({ batch, resolve, reject });
      this.#startGroups(tenantId, line);
    });
  }

  #startGroups(tenantId: string, line: Line): void {
    while (line.groups < GROUPS_AT_ONCE) {
      if (line.groups > 0 && line.queue.length < WORTH_ANOTHER_GROUP) break;
      const group = takeGroup(line);
      if (group.length === 0) break;
      void this.#run(tenantId, line, group);
    }
    if (line.groups === 0) this.#lines.delete(tenantId);
  }

  async #run(tenantId: string, line: Line, group: Waiting[]): Promise<void> {
    line.groups++;
    try {
      const again = await this.#write(tenantId, group);
      line.queue.unshift(...again);
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
    line.groups--;
    for (const { batch } of group) line.busy.delete(batch.sessionId);
    this.#startGroups(tenantId, line);
  }

  /** Answers what it can, and returns the batches that must be decided again on newer state. */
  async #write(tenantId: string, group: Waiting[]): Promise<Waiting[]> {
    const { database, keyring } = this.#services;
    const batches = group.map(({ batch }) => batch);
    const loaded = await database.inTenant(tenantId, (tx) =>
      loadGroup(tx, batches, keyring, this.#modelCache),
    );
    const { decided, again } = await this.#scoring.take(tenantId, () =>
      this.#decide(group, loaded),
    );
    if (decided.length === 0) return again;

    const decisions = decided.map(([, decision]) => decision);
    const committed = await database.inTenant(tenantId, async (tx) =>
      commitGroup(tx, await keyring.cipherOf(tx), decisions),
    );
    for (const [waiting, decision] of decided) {
      if (committed.has(decision)) waiting.resolve(answerOf(decision.standing));
      else again.push(waiting);
    }
    return again;
  }

  /** Decides one batch of each profile, and settles those that are repeats or are refused. */
  async #decide(group: Waiting[], loaded: Map<string, Stored>) {
    const { clock } = this.#services;
    const again: Waiting[] = [];
    const byProfile = new Map<string, [Waiting, Decision]>();
    for (const waiting of group) {
      // Other groups' queries go on meanwhile, and tenants take turns at the processor.
      await yieldToOthers();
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
    return { decided: [...byProfile.values()], again };
  }
}

/** Takes the first waiting batch of each idle session out of the queue, as far as a group has room. */
function takeGroup({ queue, busy }: Line): Waiting[] {
  const group: Waiting[] = [];
  let bytes = 0;
  for (const waiting of queue.splice(0)) {
    const { sessionId, packed } = waiting.batch;
    if (bytes >= MAX_GROUP_BYTES || busy.has(sessionId)) {
      queue.push(waiting);
    } else {
      group.push(waiting);
      busy.add(sessionId);
      bytes += packed.length;
    }
  }
  return group;
}
