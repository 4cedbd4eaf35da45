import { createRequire } from "node:module";
import util from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { type Engine, gpuMemoryBytes } from "./engine.js";

/** libtensorflow, on a GPU if it finds one. Its package is an optional peer. */
export async function startTensorFlow(): Promise<Engine> {
  // The package calls these two, which Node 23 dropped.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  createRequire(import.meta.url)("@tensorflow/tfjs-node-gpu");
  const id = "tensorflow";
  const backend = tf.findBackend(id) as tf.KernelBackend & { isUsingGpuDevice: boolean };
  return backend.isUsingGpuDevice
    ? { id, device: "CUDA GPU", isGpu: true, batchBytes: gpuMemoryBytes() }
    : { id, device: "CPU", isGpu: false, batchBytes: 0 };
}
