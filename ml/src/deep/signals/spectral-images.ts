import * as tf from "@tensorflow/tfjs-core";
import { mean, spread } from "../../core/math/statistics.js";
import { memoize } from "../../core/memoize.js";
import { splitAxes } from "../../core/motion/window-shape.js";
import type { MotionEncoding } from "../recipe.js";
import { butterworth } from "./filters.js";
import { sTransform } from "./s-transform.js";
import { svdCut } from "./svd-cut.js";

/** Frequencies in steps of ⅔ Hz, by frames, by the axes of acceleration, gravity and rotation. */
export const IMAGE = { height: 25, width: 150, channels: 9 };

const GRAVITY_CUTOFF_HZ = 0.3;
/** Magnitudes have one large singular value, so the cut nearly always falls on the second. */
const MAX_RANK = 3;
/** In m/s². Lifted above zero, gravity keeps its direction when only magnitudes are left. */
const GRAVITY_LIFT = 20;
/** Gravity is all in its row for 0 Hz, which this makes weigh as much as another channel's 25. */
const GRAVITY_WEIGHT = 5;
/** In m/s² or rad/s, by channel. Magnitudes below it are noise, which a logarithm would blow up. */
const FLOORS = [0.003, 1, 0.003].flatMap((floor) => [floor, floor, floor]);
/** Keeps what hardly varies from being scaled up into noise. */
const LEAST_SPREAD = 0.2;

const { height, width, channels } = IMAGE;
const FREQUENCIES = Array.from({ length: height }, (_, row) => 2 * row);

/**
 * ST-SVD's input: the logarithms of each channel's denoised S-transform, standardized by frequency.
 * An image stays as its components, a seventh of its size, until it is on the device.
 */
export const SPECTRAL_IMAGES: MotionEncoding = {
  window: { length: width, hop: width },
  channels,

  // A missing gyroscope leaves zeros.
  encode: memoize((axes) => {
    const [x, y, z, ...rotation] = splitAxes(axes, width);
    const signals = [x, y, z, ...[x, y, z].map(estimateGravity), ...rotation];
    const encoded = new Float32Array(MAX_RANK * (height + width) * channels);
    for (const [channel, signal] of signals.entries()) {
      let at = channel;
      for (const { column, row } of svdCut(sTransform(signal, FREQUENCIES), MAX_RANK)) {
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
    return tf.log(tf.add(tf.relu(tf.reshape(image, [networks, height, -1, channels])), FLOORS));
  },

  // The first component's column is the typical magnitude at each frequency.
  fitScaling(windows) {
    const levels = Array.from({ length: height * channels }, (_, at) =>
      windows.map((encoded) => Math.log(Math.abs(encoded[at]) + FLOORS[at % channels])),
    );
    return {
      center: Float32Array.from(levels, mean),
      gain: Float32Array.from(
        levels,
        (level, at) =>
          (at >= 3 && at < 6 ? GRAVITY_WEIGHT : 1) / Math.max(LEAST_SPREAD, spread(level)),
      ),
    };
  },
};

/** The slow part of acceleration. A window stands alone, so the filter starts from its mean. */
function estimateGravity(acceleration: Float32Array): Float32Array {
  const gravity = butterworth(acceleration, GRAVITY_CUTOFF_HZ, mean(acceleration));
  return gravity.map((value) => value + GRAVITY_LIFT);
}
