import * as tf from "@tensorflow/tfjs-core";
import type { BuiltLayer, Layer, Pass, Shape } from "./layer.js";

export const relu: Layer = (shape) => ({
  output: shape,
  weights: [],
  forward: (input) => passOf(tf.relu(input), (gradient) => tf.mul(gradient, tf.step(input))),
});

export function dropout(rate: number): Layer {
  return (shape) => ({
    output: shape,
    weights: [],
    forward(input, _, random) {
      if (!random) return passOf(input, (gradient) => gradient);
      // One mask for the whole batch, so that a network trains among others as it does alone.
      const [networks, ...maskShape] = input.shape;
      const kept = new Float32Array(input.size / networks);
      for (let i = 0; i < kept.length; i++) kept[i] = random() < rate ? 0 : 1 / (1 - rate);
      const mask = tf.tensor(kept, maskShape);
      return passOf(tf.mul(input, mask), (gradient) => tf.mul(gradient, mask));
    },
  });
}

/**
 * A ReLU and max pooling, in the order that is less work. They come as one since wasm's pooling
 * misplaces the gradient where all values are negative, and the ReLU makes it zero there.
 */
export function reluPool(poolHeight: number, poolWidth = 1): Layer {
  const size: [number, number] = [poolHeight, poolWidth];
  return ({ height, width, channels }) => ({
    output: {
      height: Math.floor(height / poolHeight),
      width: Math.floor(width / poolWidth),
      channels,
    },
    weights: [],
    forward(activations) {
      const [networks] = activations.shape;
      // Pooling treats channels alike, so the windows can pass as more channels.
      const input = tf.reshape<tf.Rank.R4>(activations, [networks, height, width, -1]);
      const output = tf.maxPool(input, size, size, "valid");
      return passOf(tf.reshape(tf.relu(output), [networks, -1, channels]), (gradient) => {
        const dy = tf.mul(tf.reshape(gradient, output.shape), tf.step(output));
        const attributes = { filterSize: size, strides: size, pad: "valid" };
        const spread = tf
          .engine()
          .runKernel<tf.Tensor>(tf.MaxPoolGrad, { dy, input, output }, attributes);
        return tf.reshape(spread, activations.shape);
      });
    },
  });
}

/** Joins every `count` consecutive positions into one, with all their channels. */
export function joinPositions(count: number): Layer {
  return ({ height, width, channels }) => {
    const groups = (height * width) / count;
    const swap = (tensor: tf.Tensor, from: number[], channelsOut: number) =>
      tf.reshape(tf.transpose(tf.reshape(tensor, from), [0, 2, 1, 3]), [
        tensor.shape[0],
        -1,
        channelsOut,
      ]);
    return {
      output: { height: groups, width: 1, channels: count * channels },
      weights: [],
      forward(input) {
        const outer = input.shape[0] * groups;
        return passOf(swap(input, [outer, count, -1, channels], count * channels), (gradient) =>
          swap(gradient, [outer, -1, count, channels], channels),
        );
      },
    };
  };
}

export function flatten(shape: Shape): BuiltLayer {
  return joinPositions(shape.height * shape.width)(shape);
}

function passOf(output: tf.Tensor, inputGradient: (gradient: tf.Tensor) => tf.Tensor): Pass {
  return {
    output,
    backward: (gradient) => ({ weights: [], input: () => inputGradient(gradient) }),
  };
}
