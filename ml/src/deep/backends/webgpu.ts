import * as tf from "@tensorflow/tfjs-core";
import { type Engine, gpuMemoryBytes } from "./engine.js";

/** No network keeps more than an eighth of its memory in one buffer. */
const BUFFERS_PER_BATCH = 8;
/** Freed buffers are pooled by exact size, so batches of ever new sizes would fill the GPU. */
const MAX_IDLE_BYTES = 2 ** 29;

/** Dawn, which needs a Vulkan, Metal or Direct3D 12 driver and nothing else. */
export async function startWebGpu(): Promise<Engine> {
  const { create, globals } = await import("webgpu");
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("no adapter was found");
  const { info, limits } = adapter as GPUAdapter & { info: AdapterInfo };
  const device = await adapter.requestDevice({
    requiredLimits: {
      maxBufferSize: limits.maxBufferSize,
      maxStorageBufferBindingSize: limits.maxStorageBufferBindingSize,
      maxComputeInvocationsPerWorkgroup: limits.maxComputeInvocationsPerWorkgroup,
      maxComputeWorkgroupSizeX: limits.maxComputeWorkgroupSizeX,
      maxComputeWorkgroupStorageSize: limits.maxComputeWorkgroupStorageSize,
    },
  });
  // A failed allocation throws nothing: the kernels that needed it are skipped.
  let failure: string | undefined;
  device.addEventListener("uncapturederror", (event) => {
    failure ??= (event as GPUUncapturedErrorEvent).error.message;
  });

  // TensorFlow.js looks for WebGPU where a browser has it. Node has a navigator from version 21.
  Object.assign(globalThis, globals, "navigator" in globalThis ? {} : { navigator: {} });
  Object.assign(Reflect.get(globalThis, "navigator"), { gpu });
  const { WebGPUBackend, webgpu_util } = await import("@tensorflow/tfjs-backend-webgpu");
  const backend = new WebGPUBackend(device, info);
  const id = "webgpu";
  tf.removeBackend(id);
  tf.registerBackend(id, () => backend);
  // One kernel for every size, so that a network's sums do not depend on its neighbors in a batch.
  tf.env().set("WEBGPU_MATMUL_PROGRAM_TYPE", webgpu_util.MatMulProgramType.MatMulPackedProgram);

  return {
    id,
    device: info.device || info.description,
    isGpu: !info.isFallbackAdapter,
    batchBytes: Math.min(gpuMemoryBytes(), BUFFERS_PER_BATCH * limits.maxStorageBufferBindingSize),
    afterBatch() {
      const message = failure;
      failure = undefined;
      const pool = backend.bufferManager;
      if (pool.getNumUsedBuffers() === 0 && (message || pool.numBytesAllocated > MAX_IDLE_BYTES)) {
        pool.dispose();
      }
      if (message) throw new Error(`The GPU failed; try a lower STILLME_GPU_MEMORY_GB. ${message}`);
    },
  };
}

/** Newer than the WebGPU types that TensorFlow.js brings. */
type AdapterInfo = GPUAdapterInfo & { isFallbackAdapter: boolean };
