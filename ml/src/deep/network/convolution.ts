import * as tf from "@tensorflow/tfjs-core";
import { affine, affineWeights } from "./dense.js";
import type { Layer } from "./layer.js";

/** A kernel that slides along the middle axis of activations seen as `[outer, length, rest]`. */
interface Slide {
  outer: number;
  length: number;
  taps: number;
}

/** With stride 1 and no padding, as shifted slices and one product, which every backend has. */
export function convolution(filters: number, kernelHeight: number, kernelWidth = 1): Layer {
  return ({ height, width, channels }) => ({
    output: {
      height: height - kernelHeight + 1,
      width: width - kernelWidth + 1,
      channels: filters,
    },
    weights: affineWeights(kernelHeight * kernelWidth * channels, filters),
    forward(input, weights) {
      const [networks] = input.shape;
      const across = { outer: networks * height, length: width, taps: kernelWidth };
      const down = { outer: networks, length: height, taps: kernelHeight };
      const pass = affine(
        tf.tidy(() => unfold(unfold(input, across), down)),
        weights,
      );
      return {
        output: pass.output,
        backward(gradient) {
          const patches = pass.backward(gradient);
          return { ...patches, input: () => fold(fold(patches.input(), down), across) };
        },
      };
    },
  });
}

/** Gives each position the channels of all the positions under the kernel. */
function unfold(input: tf.Tensor, { outer, length, taps }: Slide): tf.Tensor {
  if (taps === 1) return input;
  const [networks, , channels] = input.shape;
  const lines = tf.reshape(input, [outer, length, -1]);
  const shifted = Array.from({ length: taps }, (_, tap) =>
    tf.reshape(tf.slice(lines, [0, tap], [outer, length - taps + 1]), [networks, -1, channels]),
  );
  return tf.concat(shifted, 2);
}

/** The transpose of {@link unfold}: adds each tap's channels back where they came from. */
function fold(patches: tf.Tensor, { outer, length, taps }: Slide): tf.Tensor {
  if (taps === 1) return patches;
  const [networks, , channels] = patches.shape;
  return tf.tidy(() => {
    const shifted = tf.split(patches, taps, 2).map((part, tap) =>
      tf.pad(tf.reshape(part, [outer, length - taps + 1, -1]), [
        [0, 0],
        [tap, taps - 1 - tap],
        [0, 0],
      ]),
    );
    const sum = shifted.reduce((total, part) => tf.add(total, part));
    return tf.reshape(sum, [networks, -1, channels / taps]);
  });
}
