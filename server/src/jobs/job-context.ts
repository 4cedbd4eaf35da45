import type { ModelCache } from "../models/model-cache.js";
import type { NetworkThreads } from "../networks/network-threads.js";
import type { Services } from "../services.js";
import type * as trainingTasks from "../training/training.thread.js";
import type { ThreadPool } from "./thread-pool.js";

export interface JobContext extends Services {
  trainer: ThreadPool<typeof trainingTasks>;
  networks: NetworkThreads;
  modelCache: ModelCache;
  /** Aborts when the worker is stopping. */
  stopping: AbortSignal;
}
