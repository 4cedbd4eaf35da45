import * as tf from "@tensorflow/tfjs-core";
import type { BuiltLayer, Layer, Pass, Shape } from "./layer.js";

/** Layers in a row. A network's weights are one flat vector, so a batch's are `[networks, size]`. */
export class Network {
  readonly size: number;
  readonly #layers: BuiltLayer[] = [];

  constructor(input: Shape, layers: Layer[]) {
    for (const layer of layers) this.#layers.push(layer(this.#layers.at(-1)?.output ?? input));
    this.size = this.#specs().reduce((sum, { rows, columns }) => sum + rows * columns, 0);
  }

  initialWeights(random: () => number): Float32Array {
    const weights = new Float32Array(this.size);
    let at = 0;
    for (const { rows, columns, range, center } of this.#specs()) {
      for (let i = 0; i < rows * columns; i++) {
        weights[at++] = (center?.(i % columns) ?? 0) + range * (2 * random() - 1);
      }
    }
    return weights;
  }

  /** Call it within `tf.tidy`. */
  predict(input: tf.Tensor, weights: tf.Tensor): tf.Tensor {
    const matrices = this.#unpack(weights);
    return this.#layers.reduce(
      (activations, layer, index) =>
        tf.tidy(() => layer.forward(activations, matrices[index]).output),
      input,
    );
  }

  /** The gradient of a loss by the weights, given its slope by the output. Call it within `tf.tidy`. */
  gradient(
    input: tf.Tensor,
    weights: tf.Tensor,
    slopeOfLoss: (output: tf.Tensor) => tf.Tensor,
    random: () => number,
  ): tf.Tensor {
    const matrices = this.#unpack(weights);
    const passes: Pass[] = [];
    for (const [index, layer] of this.#layers.entries()) {
      passes.push(layer.forward(passes.at(-1)?.output ?? input, matrices[index], random));
    }
    const firstWithWeights = matrices.findIndex((own) => own.length > 0);
    const gradients: tf.Tensor[] = [];
    let flow = slopeOfLoss(passes[passes.length - 1].output);
    for (let index = passes.length - 1; index >= firstWithWeights; index--) {
      const [toInput, ...toWeights] = tf.tidy(() => {
        const back = passes[index].backward(flow);
        return [index > firstWithWeights ? back.input() : flow, ...back.weights];
      });
      gradients.unshift(...toWeights.map((matrix) => tf.reshape(matrix, [weights.shape[0], -1])));
      flow = toInput;
    }
    return tf.concat(gradients, 1);
  }

  #specs() {
    return this.#layers.flatMap((layer) => layer.weights);
  }

  #unpack(weights: tf.Tensor): tf.Tensor[][] {
    let at = 0;
    return this.#layers.map((layer) =>
      layer.weights.map(({ rows, columns }) => {
        const flat = tf.slice(weights, [0, at], [-1, rows * columns]);
        at += rows * columns;
        return tf.reshape(flat, [-1, rows, columns]);
      }),
    );
  }
}
