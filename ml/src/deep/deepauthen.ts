import { convolution } from "./network/convolution.js";
import { dense } from "./network/dense.js";
import type { Layer } from "./network/layer.js";
import { lstm } from "./network/lstm.js";
import { Network } from "./network/network.js";
import { dropout, flatten, joinPositions, relu, reluPool } from "./network/weightless.js";
import type { MotionRecipe } from "./recipe.js";
import { FILTERED_SERIES } from "./signals/filtered-series.js";

const DROPOUT = dropout(0.25);

const COMMON = {
  encoding: FILTERED_SERIES,
  budget: { steps: 400, windowsPerStep: 32, learningRate: 0.003 },
  ownerShare: 1 / 4,
  prior: {
    moving: { offset: 0, ownerWeight: 0.25, strangerWeight: 0.75, allowance: 0, slope: 0.2 },
    still: { offset: 0, ownerWeight: 0.25, strangerWeight: 0.75, allowance: 0, slope: 0.05 },
  },
};

/** DeepAuthen's DeepConvLSTM. */
export const DEEPAUTHEN: MotionRecipe = {
  ...COMMON,
  name: "deepauthen",
  bytesPerWindow: 1_500_000,
  network: overSeries([
    ...[convolution(64, 3), reluPool(2)],
    ...[convolution(64, 5), reluPool(2)],
    lstm(128),
    ...[dense(128), relu, DROPOUT],
    ...[dense(64), relu, DROPOUT],
  ]),
};

/** The paper's first baseline. */
export const CNN: MotionRecipe = {
  ...COMMON,
  name: "cnn",
  bytesPerWindow: 300_000,
  network: overSeries([convolution(64, 3), reluPool(2), DROPOUT, flatten]),
};

/** The paper's second baseline. Four frames a step give it as many steps as DeepAuthen's LSTM. */
export const LSTM: MotionRecipe = {
  ...COMMON,
  name: "lstm",
  bytesPerWindow: 800_000,
  network: overSeries([joinPositions(4), lstm(128), DROPOUT, dense(128), relu]),
};

function overSeries(layers: Layer[]): Network {
  const { window, channels } = FILTERED_SERIES;
  return new Network({ height: window.length, width: 1, channels }, [...layers, dense(1)]);
}
