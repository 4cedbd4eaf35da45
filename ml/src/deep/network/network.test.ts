import * as tf from "@tensorflow/tfjs-core";
import { randomLcg } from "d3-random";
import { beforeAll, expect, test } from "vitest";
import { chooseTestBackend } from "../testing/backend.js";
import { startAdam, stepAdam } from "./adam.js";
import { convolution } from "./convolution.js";
import { dense } from "./dense.js";
import type { Layer, Shape } from "./layer.js";
import { lstm } from "./lstm.js";
import { Network } from "./network.js";
import { dropout, flatten, joinPositions, relu, reluPool } from "./weightless.js";

const NETWORKS = 2;
const WINDOWS = 3;
const NUDGE = 1e-3;
const IMAGE = { height: 5, width: 7, channels: 2 };
const SERIES = { height: 6, width: 1, channels: 2 };

beforeAll(chooseTestBackend);

function noise(shape: number[], seed: number): tf.Tensor {
  const random = randomLcg(seed);
  return tf.tensor(
    Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => 2 * random() - 1),
    shape,
  );
}

function inputFor({ height, width, channels }: Shape): tf.Tensor {
  return noise([NETWORKS, height * width * WINDOWS, channels], 0.1);
}

test.each<[string, Shape, Layer]>([
  ["a dense layer", SERIES, dense(5)],
  ["a convolution in time", SERIES, convolution(2, 3)],
  ["a convolution over an image", IMAGE, convolution(2, 2, 3)],
  ["an LSTM", SERIES, lstm(3)],
  ["pooling that leaves a remainder", IMAGE, reluPool(2, 3)],
  ["a ReLU", SERIES, relu],
  ["dropout", SERIES, dropout(0.25)],
  ["joined positions", SERIES, joinPositions(2)],
  ["flattening", IMAGE, flatten],
])("the gradient through %s agrees with finite differences", async (_, shape, layer) => {
  // The layer in front makes the weights' gradient depend on the gradient of the input too.
  const network = new Network(shape, [dense(3), layer]);
  const input = inputFor(shape);
  const weights = noise([NETWORKS, network.size], 0.2);
  const run = async (at: tf.Tensor) => {
    const losses: tf.Tensor[] = [];
    const slopeOfLoss = (output: tf.Tensor) => {
      const slope = noise(output.shape, 0.3);
      losses.push(tf.sum(tf.mul(output, slope)));
      return slope;
    };
    const gradient = network.gradient(input, at, slopeOfLoss, randomLcg(0.4));
    return { gradient: await gradient.data(), loss: (await losses[0].data())[0] };
  };

  const differences: number[] = [];
  for (let index = 0; index < weights.size; index++) {
    const nudge = tf.tensor(new Float32Array(weights.size).with(index, NUDGE), weights.shape);
    const [up, down] = [await run(tf.add(weights, nudge)), await run(tf.sub(weights, nudge))];
    differences.push((up.loss - down.loss) / (2 * NUDGE));
  }

  const { gradient } = await run(weights);
  expect(Math.max(...gradient)).toBeGreaterThan(0.1);
  expect([...gradient]).toEqual(differences.map((value) => expect.closeTo(value, 2)));
});

test("each network of a batch convolves as TensorFlow.js does with its weights", async () => {
  const network = new Network(IMAGE, [convolution(4, 2, 3)]);
  const input = inputFor(IMAGE);
  const weights = noise([NETWORKS, network.size], 0.2);

  const outputs = tf.unstack(network.predict(input, weights));

  for (const [index, output] of outputs.entries()) {
    const [kernel, bias] = tf.split(tf.unstack(weights)[index], [network.size - 4, 4]);
    const windowsLast = tf.reshape<tf.Rank.R4>(tf.unstack(input)[index], [5, 7, WINDOWS, 2]);
    const images = tf.transpose(windowsLast, [2, 0, 1, 3]);
    const convolved = tf.conv2d(images, tf.reshape(kernel, [2, 3, 2, 4]), 1, "valid");
    const expected = await tf.transpose(tf.add(convolved, bias), [1, 2, 0, 3]).data();
    expect([...(await output.data())]).toEqual([...expected].map((x) => expect.closeTo(x, 4)));
  }
});

test("Adam steps as TensorFlow.js's own does", async () => {
  const reference = tf.variable(noise([8], 0.1), true, "reference");
  const optimizer = tf.train.adam(0.01);
  let state = startAdam(noise([8], 0.1));

  for (let step = 1; step <= 5; step++) {
    const gradient = noise([8], step / 7);
    optimizer.applyGradients({ reference: gradient });
    state = stepAdam(state, gradient, step, 0.01);
  }

  const expected = [...(await reference.data())].map((value) => expect.closeTo(value, 4));
  expect([...(await state.weights.data())]).toEqual(expected);
});
