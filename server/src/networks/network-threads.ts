import { availableParallelism } from "node:os";
import type { Backend } from "@stillme/ml/deep";
import { ThreadPool } from "../jobs/thread-pool.js";
import type { Services } from "../services.js";
import type * as tasks from "./networks.thread.js";

/** A step on a GPU costs about the same for one network as for hundreds. */
const PROFILES_PER_GPU_BATCH = 64;
const SCRIPT = new URL("./networks.thread.js", import.meta.url);

type Pool = ThreadPool<typeof tasks>;

export interface NetworkSetup {
  backend: Backend;
  training: Pool;
  /** A thread of its own, so that live sessions never wait for a training. */
  scoring: Pool;
  profilesPerBatch: number;
}

/** The threads that run TensorFlow.js: one trainer on a GPU, or one for each core. */
export class NetworkThreads {
  readonly #services: Services;
  readonly #pools: Pool[] = [];
  #setup?: Promise<NetworkSetup>;
  chosenBackend: Backend | null = null;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Chooses the backend at the first call, so a tenant that uses no network never loads one. */
  start(): Promise<NetworkSetup> {
    this.#setup ??= this.#choose().catch((error) => {
      this.#setup = undefined;
      throw error;
    });
    return this.#setup;
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.close()));
  }

  async #choose(): Promise<NetworkSetup> {
    const { config, logger } = this.#services;
    const [scoring = this.#addPool(1, config.networks)] = this.#pools;
    const backend = await scoring.run("startBackend", undefined);
    this.chosenBackend = backend;
    logger.info({ backend: backend.name, device: backend.device }, "chose a backend for networks");
    const training = this.#addPool(backend.isGpu ? 1 : availableParallelism(), {
      ...config.networks,
      backend: backend.name,
    });
    return {
      backend,
      scoring,
      training,
      profilesPerBatch: backend.isGpu ? PROFILES_PER_GPU_BATCH : 1,
    };
  }

  #addPool(threads: number, workerData: object): Pool {
    const pool: Pool = new ThreadPool(SCRIPT, { threads, workerData, keepThreads: true });
    this.#pools.push(pool);
    return pool;
  }
}
