import * as tf from "@tensorflow/tfjs-core";
import { beforeEach, expect, test, vi } from "vitest";
import type { Engine } from "./engine.js";

type Presence = "gpu" | "cpu" | "missing";

const machine = vi.hoisted(() => ({ tensorflow: "missing", webgpu: "missing" }));

/** Stands in for a native backend, and computes on wasm. */
async function start(presence: string): Promise<Engine> {
  if (presence === "missing") throw new Error("not installed\nand a stack of paths");
  await import("@tensorflow/tfjs-backend-wasm");
  return { id: "wasm", device: presence, isGpu: presence === "gpu", batchBytes: 0 };
}

vi.mock("./tensorflow.js", () => ({ startTensorFlow: () => start(machine.tensorflow) }));
vi.mock("./webgpu.js", () => ({ startWebGpu: () => start(machine.webgpu) }));

beforeEach(() => {
  vi.resetModules();
});

async function threadWith(tensorflow: Presence, webgpu: Presence) {
  Object.assign(machine, { tensorflow, webgpu });
  return import("./choose.js");
}

test.each<[Presence, Presence, string, boolean]>([
  ["gpu", "gpu", "cuda", true],
  ["cpu", "gpu", "webgpu", true],
  ["cpu", "cpu", "tensorflow", false],
  ["missing", "cpu", "wasm", false],
  ["missing", "missing", "wasm", false],
])("libtensorflow on %s and WebGPU on %s give %s", async (tensorflow, webgpu, name, isGpu) => {
  const { chooseBackend } = await threadWith(tensorflow, webgpu);

  expect(await chooseBackend()).toMatchObject({ name, isGpu });
});

test("a backend that was asked for by name is an error if missing, and else stays", async () => {
  const { chooseBackend } = await threadWith("cpu", "missing");

  await expect(chooseBackend("cuda")).rejects.toThrow(/cuda .* no GPU was found$/);
  await expect(chooseBackend("webgpu")).rejects.toThrow(/webgpu .* not installed$/);
  await chooseBackend("wasm");
  expect(await chooseBackend()).toMatchObject({ name: "wasm" });
});

test("our slices on wasm equal gathered ones, for short runs and long", async () => {
  await (await threadWith("missing", "missing")).chooseBackend("wasm");
  const x = tf.reshape(tf.range(0, 3 * 4 * 90), [3, 4, 90]);
  const gathered = (begin: number[], size: number[]) =>
    begin.reduce(
      (rest, at, axis) => tf.gather(rest, tf.range(at, at + size[axis], 1, "int32"), axis),
      x,
    );

  expect(tf.slice(x, [1, 1], [2, 2]).arraySync()).toEqual(gathered([1, 1], [2, 2]).arraySync());
  expect(tf.split(x, [10, 80], 2).map((part) => part.arraySync())).toEqual([
    gathered([0, 0, 0], [3, 4, 10]).arraySync(),
    gathered([0, 0, 10], [3, 4, 80]).arraySync(),
  ]);
});
