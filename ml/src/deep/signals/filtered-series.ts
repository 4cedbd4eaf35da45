import * as tf from "@tensorflow/tfjs-core";
import { memoize } from "../../core/memoize.js";
import { AXES } from "../../core/motion/resampler.js";
import { HOP_FRAMES, splitAxes, WINDOW_FRAMES } from "../../core/motion/window-shape.js";
import type { MotionEncoding } from "../recipe.js";
import { butterworth, medianFilter } from "./filters.js";

const CUTOFF_HZ = 20;
/** The width of the range after scaling. In the paper's 0 to 1, signals are too faint to learn fast. */
const SCALED_RANGE = 10;

/** DeepAuthen's input: each axis filtered, then scaled by its least and greatest value. */
export const FILTERED_SERIES: MotionEncoding = {
  window: { length: WINDOW_FRAMES, hop: HOP_FRAMES },
  channels: AXES,

  // A missing gyroscope leaves zeros.
  encode: memoize((axes) => {
    const frames = new Float32Array(WINDOW_FRAMES * AXES);
    for (const [axis, values] of splitAxes(axes).entries()) {
      const filtered = butterworth(medianFilter(values), CUTOFF_HZ);
      for (let frame = 0; frame < WINDOW_FRAMES; frame++) {
        frames[frame * AXES + axis] = filtered[frame];
      }
    }
    return frames;
  }),

  expand: (encoded) => tf.reshape(encoded, [encoded.shape[0], 1, -1, AXES]),

  fitScaling(windows) {
    const least = new Float32Array(AXES).fill(Infinity);
    const greatest = new Float32Array(AXES).fill(-Infinity);
    for (const frames of windows) {
      for (let axis = 0; axis < AXES; axis++) {
        for (let at = axis; at < frames.length; at += AXES) {
          if (frames[at] < least[axis]) least[axis] = frames[at];
          if (frames[at] > greatest[axis]) greatest[axis] = frames[at];
        }
      }
    }
    return {
      center: least.map((low, axis) => (low + greatest[axis]) / 2),
      gain: least.map((low, axis) => SCALED_RANGE / (greatest[axis] - low || 1)),
    };
  },
};
