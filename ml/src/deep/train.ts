import * as tf from "@tensorflow/tfjs-core";
import { randomLcg } from "d3-random";
import type { FitControl } from "../core/index.js";
import type { Runtime } from "./backends/engine.js";
import { splitEvenly, stack, toInput } from "./batch.js";
import { startAdam, stepAdam } from "./network/adam.js";
import type { Recipe, Scaling } from "./recipe.js";

/** The windows that one network learns to tell apart. */
export interface Lesson {
  own: Float32Array[];
  others: Float32Array[];
}

export interface TrainedNetwork {
  weights: Float32Array;
  scaling: Scaling;
}

const SEED = 0.5;

/** Trains one network per lesson, as many at once as the backend has room for. */
export async function trainNetworks(
  recipe: Recipe,
  runtime: Runtime,
  lessons: Lesson[],
  control?: FitControl,
): Promise<TrainedNetwork[]> {
  const { steps, windowsPerStep } = recipe.budget;
  const room = (await runtime.batchBytes()) / (windowsPerStep * recipe.bytesPerWindow);
  const trained: TrainedNetwork[] = [];
  for (const batch of splitEvenly(lessons, room)) {
    control?.signal?.throwIfAborted();
    const afterStep = async (step: number) => {
      control?.onProgress?.((trained.length + (batch.length * step) / steps) / lessons.length);
      // A turn of the event loop, in which a request to abort can arrive.
      await new Promise((resolve) => setTimeout(resolve));
      control?.signal?.throwIfAborted();
    };
    trained.push(...(await runtime.run(() => trainBatch(recipe, batch, afterStep))));
  }
  return trained;
}

async function trainBatch(
  { encoding, network, budget, ownerShare }: Recipe,
  lessons: Lesson[],
  afterStep: (step: number) => Promise<void>,
): Promise<TrainedNetwork[]> {
  const { steps, windowsPerStep, learningRate } = budget;
  const lanes = lessons.map((lesson) => {
    const [own, others] = [lesson.own.map(encoding.encode), lesson.others.map(encoding.encode)];
    return { own, others, scaling: encoding.fitScaling([...own, ...others]) };
  });
  const labels = Array.from({ length: windowsPerStep }, (_, at) =>
    at < ownerShare * windowsPerStep ? 1 : 0,
  );
  // The slope of the mean cross-entropy by each window's log-odds.
  const slopeOfLoss = (logOdds: tf.Tensor) =>
    tf.div(tf.sub(tf.sigmoid(logOdds), tf.tensor(labels, [windowsPerStep, 1])), windowsPerStep);

  // All networks share every random draw, so that none depends on who else is in the batch.
  const random = randomLcg(SEED);
  const initial = network.initialWeights(random);
  let state = tf.tidy(() => startAdam(stack(lanes.map(() => initial))));
  try {
    for (let step = 1; step <= steps; step++) {
      const draws = labels.map(() => random());
      const drawn = lanes.map(({ own, others, scaling }) => ({
        scaling,
        windows: draws.map((draw, at) => {
          const pool = labels[at] ? own : others;
          return pool[Math.floor(draw * pool.length)];
        }),
      }));
      const previous = state;
      state = tf.tidy(() => {
        const input = tf.tidy(() => toInput(encoding, drawn));
        const gradient = network.gradient(input, previous.weights, slopeOfLoss, random);
        return stepAdam(previous, gradient, step, learningRate * (1 - (step - 1) / steps));
      });
      tf.dispose(previous);
      await waitFor(state.weights);
      await afterStep(step);
    }
    const weights = await state.weights.data<"float32">();
    return lanes.map(({ scaling }, lane) => ({
      weights: weights.slice(lane * network.size, (lane + 1) * network.size),
      scaling,
    }));
  } finally {
    tf.dispose(state);
  }
}

/** A GPU only queues the work, and would otherwise fall ever further behind. */
async function waitFor(matrix: tf.Tensor): Promise<void> {
  const corner = tf.slice(matrix, [0, 0], [1, 1]);
  await corner.data().finally(() => corner.dispose());
}
