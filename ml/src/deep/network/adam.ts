import * as tf from "@tensorflow/tfjs-core";

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-7;

export type AdamState = { weights: tf.Tensor; mean: tf.Tensor; square: tf.Tensor };

export function startAdam(weights: tf.Tensor): AdamState {
  return { weights, mean: tf.zerosLike(weights), square: tf.zerosLike(weights) };
}

/**
 * One step, counted from 1. TensorFlow.js's own Adam has a fixed rate and keeps its state in
 * variables that are global by name. Call it within `tf.tidy`.
 */
export function stepAdam(
  state: AdamState,
  gradient: tf.Tensor,
  step: number,
  rate: number,
): AdamState {
  const mean = blend(state.mean, gradient, MEAN_DECAY);
  const square = blend(state.square, tf.mul(gradient, gradient), SQUARE_DECAY);
  const unbiasedRate = (rate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
  const change = tf.mul(tf.div(mean, tf.add(tf.sqrt(square), EPSILON)), unbiasedRate);
  return { weights: tf.sub(state.weights, change), mean, square };
}

function blend(old: tf.Tensor, latest: tf.Tensor, decay: number): tf.Tensor {
  return tf.add(tf.mul(old, decay), tf.mul(latest, 1 - decay));
}
