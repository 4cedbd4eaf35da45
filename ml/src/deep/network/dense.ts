import * as tf from "@tensorflow/tfjs-core";
import type { Layer, Pass, WeightSpec } from "./layer.js";

/** A fully connected layer over the channels of each position. */
export function dense(units: number): Layer {
  return (input) => ({
    output: { ...input, channels: units },
    weights: affineWeights(input.channels, units),
    forward: affine,
  });
}

/** A kernel by Glorot's rule, and a bias of zeros. */
export function affineWeights(inputs: number, outputs: number): WeightSpec[] {
  return [
    { rows: inputs, columns: outputs, range: Math.sqrt(6 / (inputs + outputs)) },
    { rows: 1, columns: outputs, range: 0 },
  ];
}

export function affine(input: tf.Tensor, [kernel, bias]: tf.Tensor[]): Pass {
  const [networks, rows] = input.shape;
  return {
    output: tf.tidy(() => tf.add(tf.matMul(input, kernel), bias)),
    backward: (gradient) => ({
      // A product with ones sums the rows without the transpose that `tf.sum` would make.
      weights: [
        kernelGradient(input, gradient),
        tf.matMul(tf.fill([networks, 1, rows], 1), gradient),
      ],
      input: () => tf.matMul(gradient, transposed(kernel)),
    }),
  };
}

/** `inputᵀ × gradient` */
export function kernelGradient(input: tf.Tensor, gradient: tf.Tensor): tf.Tensor {
  if (tf.getBackend() !== "wasm") return tf.matMul(input, gradient, true);
  // wasm has a fast product only for matrices as they lie, so the narrower one is turned.
  return tf.tidy(() =>
    (input.shape[2] ?? 0) <= (gradient.shape[2] ?? 0)
      ? tf.matMul(transposed(input), gradient)
      : transposed(tf.matMul(transposed(gradient), input)),
  );
}

export function transposed(matrices: tf.Tensor): tf.Tensor {
  return tf.transpose(matrices, [0, 2, 1]);
}
