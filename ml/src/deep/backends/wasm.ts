import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import type { Engine } from "./engine.js";

const id = "wasm";
/** Under this many values, a loop copies faster than a view can be made. */
const SHORT_RUN = 64;
/** About twice the most that a step needs. Only the pages in use take real memory. */
const HEAP_BYTES = 2 ** 29;

export async function startWasm(): Promise<Engine> {
  await import("@tensorflow/tfjs-backend-wasm");
  // The backend's own kernels copy the whole input out of its heap for every slice of it.
  replaceKernel(tf.Slice, (backend, x, { begin, size }: tf.SliceAttrs) => {
    const [from, shape] = tf.slice_util.parseSliceParams(x, begin, size);
    return slice(backend, x, from, shape);
  });
  replaceKernel(tf.SplitV, (backend, x, { numOrSizeSplits, axis }: tf.SplitVAttrs) => {
    const begin = x.shape.map(() => 0);
    return tf.backend_util.prepareSplitSize(x, numOrSizeSplits, axis).map((length) => {
      const part = slice(backend, x, begin, x.shape.with(axis, length));
      begin[axis] += length;
      return part;
    });
  });
  // A heap that grows piece by piece keeps growing: its allocator overlooks large free blocks.
  await tf.setBackend(id);
  const backend = tf.backend() as BackendWasm;
  backend.disposeData(backend.makeOutput([HEAP_BYTES / 4], "float32").dataId);
  return { id, device: "CPU", isGpu: false, batchBytes: 0 };
}

function replaceKernel<Attributes>(
  kernelName: string,
  run: (backend: BackendWasm, x: tf.TensorInfo, attrs: Attributes) => ReturnType<tf.KernelFunc>,
): void {
  tf.unregisterKernel(kernelName, id);
  tf.registerKernel({
    kernelName,
    backendName: id,
    kernelFunc: ({ backend, inputs, attrs }) =>
      run(backend as BackendWasm, inputs.x as tf.TensorInfo, attrs as Attributes),
  });
}

function slice(backend: BackendWasm, x: tf.TensorInfo, begin: number[], shape: number[]) {
  // First, because growing the heap would detach the views.
  const output = backend.makeOutput(shape, x.dtype);
  const [source, target] = [backend.typedArrayFromHeap(x), backend.typedArrayFromHeap(output)];
  const strides = [...tf.util.computeStrides(x.shape), 1];
  const lastCut = Math.max(
    0,
    shape.findLastIndex((length, axis) => length !== x.shape[axis]),
  );
  const run = shape[lastCut] * strides[lastCut];
  let filled = 0;
  const copy = (axis: number, offset: number): void => {
    const start = offset + begin[axis] * strides[axis];
    if (axis < lastCut) {
      for (let i = 0; i < shape[axis]; i++) copy(axis + 1, start + i * strides[axis]);
      return;
    }
    if (run < SHORT_RUN) for (let i = 0; i < run; i++) target[filled + i] = source[start + i];
    else target.set(source.subarray(start, start + run), filled);
    filled += run;
  };
  copy(0, 0);
  return output;
}
