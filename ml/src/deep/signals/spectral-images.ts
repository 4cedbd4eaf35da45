import * as tf from "@tensorflow/tfjs-core";
import { mean, spread } from "../../core/math/statistics.js";
import { memoize } from "../../core/memoize.js";
import { splitAxes } from "../../core/motion/window-shape.js";
import type { Encoding } from "../recipe.js";
import { butterworth } from "./filters.js";
import { sTransform } from "./s-transform.js";
import { svdCut } from "./svd-cut.js";

/** Frequencies in steps of ⅓ Hz, by frames, by the axes of acceleration, gravity and rotation. */
export const IMAGE = { height: 25, width: 150, channels: 9 };

const GRAVITY_CUTOFF_HZ = 0.3;
/** Magnitudes have one large singular value, so the cut nearly always falls on the second. */
const MAX_RANK = 3;
/** In m/s² or rad/s. Below it a magnitude is sensor noise, which a logarithm would blow up. */
const NOISE_FLOOR = 0.003;
const LEAST_SPREAD = 0.3;

const { height, width, channels } = IMAGE;

/**
 * ST-SVD's input: the logarithms of each channel's denoised S-transform, standardized by frequency.
 * An image stays as its components, a seventh of its size, until it is on the device.
 */
export const SPECTRAL_IMAGES: Encoding = {
  window: { length: width, hop: width },
  channels,

  // A missing gyroscope leaves zeros.
  encode: memoize((axes) => {
    const [x, y, z, ...rotation] = splitAxes(axes, width);
    const signals = [x, y, z, ...[x, y, z].map(estimateGravity), ...rotation];
    const encoded = new Float32Array(MAX_RANK * (height + width) * channels);
    for (const [channel, signal] of signals.entries()) {
      let at = channel;
      for (const { column, row } of svdCut(sTransform(signal, height), MAX_RANK)) {
        for (const value of [...column, ...row]) {
          encoded[at] = value;
          at += channels;
        }
      }
    }
    return encoded;
  }),

  expand(encoded) {
    const [networks] = encoded.shape;
    const image = tf
      .split(encoded, MAX_RANK, 1)
      .map((component) => {
        const [column, row] = tf.split(component, [height, width], 1);
        return tf.mul(
          tf.reshape(column, [networks, height, 1, -1]),
          tf.reshape(row, [networks, 1, width, -1]),
        );
      })
      .reduce((sum, part) => tf.add(sum, part));
    const logarithms = tf.log(tf.add(tf.relu(image), NOISE_FLOOR));
    return tf.reshape(logarithms, [networks, height, -1, channels]);
  },

  // The first component's column is the typical magnitude at each frequency.
  fitScaling(windows) {
    const levels = Array.from({ length: height * channels }, (_, at) =>
      windows.map((encoded) => Math.log(Math.abs(encoded[at]) + NOISE_FLOOR)),
    );
    return {
      center: Float32Array.from(levels, mean),
      gain: Float32Array.from(levels, (level) => 1 / Math.max(LEAST_SPREAD, spread(level))),
    };
  },
};

/** The slow part of acceleration. A window stands alone, so the filter starts from its mean. */
function estimateGravity(acceleration: Float32Array): Float32Array {
  return butterworth(acceleration, GRAVITY_CUTOFF_HZ, mean(acceleration));
}
