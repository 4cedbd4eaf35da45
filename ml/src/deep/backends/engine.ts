/** A started TensorFlow.js backend. */
export interface Engine {
  /** Its name in TensorFlow.js. */
  id: string;
  device: string;
  isGpu: boolean;
  /** The bytes that one batch of networks may take. With none, networks run one by one. */
  batchBytes: number;
  /** Called after each batch, to give memory back and to throw what went wrong on the device. */
  afterBatch?(): void;
}

/** Where a family's networks run. */
export interface Runtime {
  batchBytes(): Promise<Engine["batchBytes"]>;
  run<Result>(batch: () => Promise<Result>): Promise<Result>;
}

const DEFAULT_GPU_MEMORY_GB = 6;

/** Neither WebGPU nor TensorFlow.js tells how much memory a GPU has, so the operator does. */
export function gpuMemoryBytes(): number {
  const gigabytes = Number(process.env.STILLME_GPU_MEMORY_GB || DEFAULT_GPU_MEMORY_GB);
  if (!(gigabytes > 0)) throw new RangeError("STILLME_GPU_MEMORY_GB must be a positive number");
  return gigabytes * 2 ** 30;
}
