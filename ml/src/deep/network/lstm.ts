import * as tf from "@tensorflow/tfjs-core";
import { affine, affineWeights, kernelGradient, transposed } from "./dense.js";
import type { Layer } from "./layer.js";

/** Input, forget, output and candidate, side by side in that order. */
const GATES = 4;

type State = { hidden: tf.Tensor; cell: tf.Tensor };
type Step = State & { gates: tf.Tensor[]; squashedCell: tf.Tensor };

/** Runs down the height, and gives the last hidden state. */
export function lstm(units: number): Layer {
  return ({ height: steps, channels }) => {
    const [kernel, bias] = affineWeights(channels, GATES * units);
    const [recurrent] = affineWeights(units, GATES * units);
    // An open forget gate lets early gradients reach back.
    const center = (column: number) => (Math.floor(column / units) === 1 ? 1 : 0);
    return {
      output: { height: 1, width: 1, channels: units },
      weights: [kernel, { ...bias, center }, recurrent],
      forward(input, weights) {
        // Whatever does not depend on the previous step is one product over all steps.
        const projection = affine(input, weights);
        const [networks, rows] = input.shape;
        const zeros = tf.fill([networks, rows / steps, units], 0);
        const before: State[] = [{ hidden: zeros, cell: zeros }];
        const trace = tf.split(projection.output, steps, 1).map((drive, step) => {
          const next = tf.tidy(() => advance(before[step], drive, weights[2]));
          before.push(next);
          return next;
        });
        return {
          output: trace[steps - 1].hidden,
          backward(gradient) {
            const turned = transposed(weights[2]);
            const drives: tf.Tensor[] = [];
            let flow: State = { hidden: gradient, cell: zeros };
            for (let step = steps - 1; step >= 0; step--) {
              const earlier = tf.tidy(() => retreat(flow, trace[step], before[step], turned));
              drives.unshift(earlier.drive);
              flow = earlier;
            }
            const drive = tf.concat(drives, 1);
            const hidden = before.slice(0, steps).map((state) => state.hidden);
            const projected = projection.backward(drive);
            const recurrentGradient = kernelGradient(tf.concat(hidden, 1), drive);
            return { ...projected, weights: [...projected.weights, recurrentGradient] };
          },
        };
      },
    };
  };
}

function advance(state: State, drive: tf.Tensor, recurrent: tf.Tensor): Step {
  const sums = tf.split(tf.add(drive, tf.matMul(state.hidden, recurrent)), GATES, 2);
  const gates = [...sums.slice(0, 3).map((sum) => tf.sigmoid(sum)), tf.tanh(sums[3])];
  const [input, forget, output, candidate] = gates;
  const cell = tf.add(tf.mul(forget, state.cell), tf.mul(input, candidate));
  const squashedCell = tf.tanh(cell);
  return { hidden: tf.mul(output, squashedCell), cell, gates, squashedCell };
}

/** From the gradient of a step's state to those of its drive and of the state before it. */
function retreat(gradient: State, step: Step, before: State, turnedRecurrent: tf.Tensor) {
  const [input, forget, output, candidate] = step.gates;
  const squashed = tf.mul(gradient.hidden, output);
  const viaOutput = tf.mul(squashed, step.squashedCell);
  const cell = tf.add(gradient.cell, tf.sub(squashed, tf.mul(viaOutput, step.squashedCell)));
  const written = tf.mul(cell, input);
  const viaInput = tf.mul(written, candidate);
  const carried = tf.mul(cell, forget);
  const viaForget = tf.mul(carried, before.cell);
  // The slope of a sigmoid s is s - s², and that of a tanh t is 1 - t².
  const drive = tf.concat(
    [
      tf.sub(viaInput, tf.mul(viaInput, input)),
      tf.sub(viaForget, tf.mul(viaForget, forget)),
      tf.sub(viaOutput, tf.mul(viaOutput, output)),
      tf.sub(written, tf.mul(viaInput, candidate)),
    ],
    2,
  );
  return { drive, hidden: tf.matMul(drive, turnedRecurrent), cell: carried };
}
