import type { ModelCache } from "../models/model-cache.js";
import type { Services } from "../services.js";
import type { Trainer } from "../training/trainer.js";

export interface JobContext extends Services {
  trainer: Trainer;
  modelCache: ModelCache;
}
