import { convolution } from "./network/convolution.js";
import { dense } from "./network/dense.js";
import { Network } from "./network/network.js";
import { flatten, relu, reluPool } from "./network/weightless.js";
import type { MotionRecipe } from "./recipe.js";
import { IMAGE, SPECTRAL_IMAGES } from "./signals/spectral-images.js";

/** ST-SVD's network, with the layer sizes of the paper's Table 1. */
export const STSVD: MotionRecipe = {
  name: "stsvd",
  encoding: SPECTRAL_IMAGES,
  network: new Network(IMAGE, [
    ...[convolution(20, 2, 3), reluPool(2, 4)],
    ...[convolution(50, 3, 8), reluPool(2, 6)],
    ...[flatten, dense(256), relu, dense(1)],
  ]),
  budget: { steps: 400, windowsPerStep: 24, learningRate: 0.002 },
  ownerShare: 1 / 6,
  bytesPerWindow: 10_000_000,
  prior: {
    moving: { offset: 0, ownerWeight: 0.25, strangerWeight: 0.75, allowance: 0, slope: 0.2 },
    still: { offset: 0, ownerWeight: 0.25, strangerWeight: 0.75, allowance: 0, slope: 0.05 },
  },
};
