import { hostname } from "node:os";
import type { Backend } from "@stillme/ml/deep";
import { LessThan, MoreThan } from "typeorm";
import { v7 as newId } from "uuid";
import type { Services } from "../services.js";
import { WorkerRow } from "./worker.entity.js";

export const BEAT_MS = 15_000;
const SILENCE_MS = 4 * BEAT_MS;

/** Keeps one worker on the list. */
export class Heartbeat {
  readonly #services: Services;
  readonly #self: Pick<WorkerRow, "id" | "host" | "threads" | "startedAt">;

  constructor(services: Services, threads: number) {
    this.#services = services;
    this.#self = { id: newId(), host: hostname(), threads, startedAt: new Date(services.clock()) };
  }

  async beat(chosen: Backend | null): Promise<void> {
    const {
      dataSource: { manager },
      clock,
    } = this.#services;
    const { name: backend = null, device = null } = chosen ?? {};
    const row = { ...this.#self, backend, device, heardAt: new Date(clock()) };
    await manager.upsert(WorkerRow, row, ["id"]);
    await manager.delete(WorkerRow, { heardAt: LessThan(new Date(clock() - SILENCE_MS)) });
  }

  /** If this fails, silence takes the worker off the list. */
  async leave(): Promise<void> {
    await Promise.allSettled([this.#services.dataSource.manager.delete(WorkerRow, this.#self.id)]);
  }
}

export function listWorkers({ dataSource, clock }: Services): Promise<WorkerRow[]> {
  const where = { heardAt: MoreThan(new Date(clock() - SILENCE_MS)) };
  return dataSource.manager.find(WorkerRow, { where, order: { id: "ASC" } });
}
