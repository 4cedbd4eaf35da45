// An entry of its own, so that only an app that imports it needs TensorFlow.js.

import type { Family } from "@stillme/ml/core";
import * as deep from "@stillme/ml/deep/on-device";

/**
 * The families for `onDeviceScorer`'s `networks`. The app must install `@tensorflow/tfjs-core` and
 * `@tensorflow/tfjs-backend-cpu`.
 */
export const NETWORKS: readonly Family[] = deep.NETWORKS;
