import * as tf from "@tensorflow/tfjs-core";
import { currentEngine, runBatch } from "./backends/choose.js";
import { splitEvenly, stack, toInput } from "./batch.js";
import type { Recipe } from "./recipe.js";
import type { TrainedNetwork } from "./train.js";

/** A window's axes, and where its log-odds go. */
export interface Question {
  axes: Float32Array;
  answer(logOdds: number): void;
}

/** Each lane holds a copy of its weights, so long ones waste less; on a CPU they miss the cache. */
const WINDOWS_PER_LANE = { batched: 128, alone: 32 };

/** Answers the questions put to each network, as many at once as the backend has room for. */
export async function predict(
  { encoding, network, bytesPerWindow, budget }: Recipe,
  questions: Map<TrainedNetwork, Question[]>,
): Promise<void> {
  const { batchBytes } = await currentEngine();
  const longest = batchBytes > 0 ? WINDOWS_PER_LANE.batched : WINDOWS_PER_LANE.alone;
  // Lanes of like length go together, since a batch is filled up to its longest.
  const waiting = [...questions]
    .flatMap(([trained, all]) => splitEvenly(all, longest).map((asked) => ({ ...trained, asked })))
    .sort((a, b) => b.asked.length - a.asked.length);
  while (waiting.length > 0) {
    const { length } = waiting[0].asked;
    // However short a lane is, its weights need their room.
    const laneBytes = Math.max(length, budget.windowsPerStep) * bytesPerWindow;
    const batch = waiting.splice(0, Math.max(1, Math.floor(batchBytes / laneBytes)));
    const lanes = batch.map(({ asked, scaling }) => ({
      windows: asked.map(({ axes }) => encoding.encode(axes)),
      scaling,
    }));
    const logOdds = await runBatch(() => {
      const output = tf.tidy(() =>
        network.predict(toInput(encoding, lanes), stack(batch.map(({ weights }) => weights))),
      );
      return output.data().finally(() => output.dispose());
    });
    for (const [lane, { asked }] of batch.entries()) {
      for (const [at, { answer }] of asked.entries()) answer(logOdds[lane * length + at]);
    }
  }
}
