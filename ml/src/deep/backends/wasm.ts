import type { Engine } from "./engine.js";

export async function startWasm(): Promise<Engine> {
  await import("@tensorflow/tfjs-backend-wasm");
  return { id: "wasm", device: "CPU", isGpu: false, batchBytes: 0 };
}
