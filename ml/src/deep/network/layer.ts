import type { Tensor } from "@tensorflow/tfjs-core";

/**
 * What a layer sees of one window. A series in time is a column: its `width` is 1.
 *
 * Activations are `[networks, height × width × windows, channels]`. Every network of a batch has
 * its own weights and windows, so that one kernel call serves many users.
 */
export interface Shape {
  height: number;
  width: number;
  channels: number;
}

/** A matrix of weights, which starts out uniform between `-range` and `range`, plus `center`. */
export interface WeightSpec {
  rows: number;
  columns: number;
  range: number;
  center?(column: number): number;
}

export interface Pass {
  output: Tensor;
  /** Takes the output's gradient. The input's is worked out on demand: a first layer needs none. */
  backward(gradient: Tensor): { weights: Tensor[]; input(): Tensor };
}

/**
 * Gradients are written by hand. The wasm backend has none for a convolution's weights, and
 * automatic ones take several times the kernel calls, which are what a GPU waits for.
 */
export interface BuiltLayer {
  output: Shape;
  weights: WeightSpec[];
  /** Weights are `[networks, rows, columns]`. There is a `random` only in training. */
  forward(input: Tensor, weights: Tensor[], random?: () => number): Pass;
}

export type Layer = (input: Shape) => BuiltLayer;
