import type { Tensor } from "@tensorflow/tfjs-core";
import type { ScorePrior } from "../core/index.js";
import type { DeepFamilyName } from "./names.js";
import type { Network } from "./network/network.js";

/** Every network gets the same, however much its owner enrolled, so that they train in step. */
export interface Budget {
  steps: number;
  windowsPerStep: number;
  /** Adam's at the first step. It falls evenly to zero. */
  learningRate: number;
}

/** An input is `(value - center) × gain`. Both are `[rows, channels]`, row by row. */
export interface Scaling {
  center: Float32Array;
  gain: Float32Array;
}

/** How a paper turns a window, which for MCBG is a press, into its network's input. */
export interface Encoding {
  channels: number;
  /** From a window to `[values, channels]`. It gives the same array for the same window. */
  encode(window: Float32Array): Float32Array;
  /** From `[networks, values, windows, channels]` to `[networks, rows, the rest, channels]`. */
  expand(encoded: Tensor): Tensor;
  /** Takes the encoded windows that one network trains on. */
  fitScaling(windows: Float32Array[]): Scaling;
}

export interface MotionEncoding extends Encoding {
  /** In frames at 50 Hz. */
  window: { length: number; hop: number };
}

/** A network, and how it is fed and trained. */
export interface Recipe {
  encoding: Encoding;
  /** It ends in one number: the log-odds that a window is the owner's. */
  network: Network;
  budget: Budget;
  /** The share of each step's windows that are the owner's. */
  ownerShare: number;
  /** The GPU memory that a training step takes for each of its windows, as measured. */
  bytesPerWindow: number;
}

/** All that sets one family of networks on motion apart from the others. */
export interface MotionRecipe extends Recipe {
  name: DeepFamilyName;
  encoding: MotionEncoding;
  prior: { moving: ScorePrior; still: ScorePrior };
}
