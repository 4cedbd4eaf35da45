import * as tf from "@tensorflow/tfjs-core";
import type { BackendName } from "../names.js";
import type { Engine, Runtime } from "./engine.js";
import { startTensorFlow } from "./tensorflow.js";
import { startWasm } from "./wasm.js";
import { startWebGpu } from "./webgpu.js";

export interface Backend {
  name: BackendName;
  device: string;
  isGpu: boolean;
}

const tensorFlow = once(startTensorFlow);
const STARTERS: Record<BackendName, () => Promise<Engine>> = {
  cuda: async () => onGpu(await tensorFlow()),
  webgpu: once(startWebGpu),
  tensorflow: tensorFlow,
  wasm: once(startWasm),
};

let current: (Engine & Backend) | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Picks the backend of this thread: the named one, else the one in use, else the best at hand.
 * The pure JavaScript backend is never used, as it is a hundred times slower than wasm.
 */
export function chooseBackend(wanted?: BackendName): Promise<Backend> {
  return inTurn(async () => {
    const { name, device, isGpu } = await (wanted ? useNamed(wanted) : useBest());
    return { name, device, isGpu };
  });
}

/** It runs one batch of networks at a time, since each may take all of the GPU's memory. */
export const CHOSEN_BACKEND: Runtime = {
  batchBytes: async () => (await inTurn(useBest)).batchBytes,
  run: (batch) =>
    inTurn(async () => {
      const engine = await useBest();
      return batch().finally(() => engine.afterBatch?.());
    }),
};

/** The tensors alive in this thread. There are none between jobs. */
export function countTensors(): number {
  return tf.memory().numTensors;
}

async function useBest(): Promise<Engine & Backend> {
  if (current) return current;
  return use("cuda")
    .catch(() =>
      STARTERS.webgpu()
        .then(onGpu)
        .then(() => use("webgpu")),
    )
    .catch(() => use("tensorflow"))
    .catch(() => use("wasm"));
}

function useNamed(name: BackendName): Promise<Engine & Backend> {
  return use(name).catch((cause: Error) => {
    const [reason] = cause.message.split("\n");
    throw new Error(`the ${name} backend is not available: ${reason}`, { cause });
  });
}

async function use(name: BackendName): Promise<Engine & Backend> {
  const engine = await STARTERS[name]();
  if (!(await tf.setBackend(engine.id))) throw new Error("it failed to start");
  current = { ...engine, name };
  return current;
}

function onGpu(engine: Engine): Engine {
  if (!engine.isGpu) throw new Error("no GPU was found");
  return engine;
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

function once(start: () => Promise<Engine>): () => Promise<Engine> {
  let started: Promise<Engine> | undefined;
  return () => (started ??= start());
}
