import * as tf from "@tensorflow/tfjs-core";
import type { Runtime } from "./backends/engine.js";
import { splitEvenly, stack, toInput } from "./batch.js";
import type { Recipe } from "./recipe.js";
import type { TrainedNetwork } from "./train.js";

export interface Question {
  network: TrainedNetwork;
  windows: Float32Array[];
}

/** A window, and where its log-odds go. */
interface Asked {
  window: Float32Array;
  into: number[];
  at: number;
}

/** Each lane holds a copy of its weights, so long ones waste less; on a CPU they miss the cache. */
const WINDOWS_PER_LANE = { batched: 128, alone: 32 };

/** The log-odds of each question's windows, in the questions' own arrangement. */
export async function predict(
  recipe: Recipe,
  runtime: Runtime,
  requests: (Question | null)[][],
): Promise<(number[] | null)[][]> {
  const byNetwork = new Map<TrainedNetwork, Asked[]>();
  const answers = requests.map((questions) =>
    questions.map((question) => {
      if (!question) return null;
      const into: number[] = [];
      const asked = byNetwork.get(question.network) ?? [];
      byNetwork.set(question.network, asked);
      for (const [at, window] of question.windows.entries()) asked.push({ window, into, at });
      return into;
    }),
  );
  await answerAll(recipe, runtime, byNetwork);
  return answers;
}

/** Runs as many networks at once as the backend has room for. */
async function answerAll(
  { encoding, network, bytesPerWindow, budget }: Recipe,
  runtime: Runtime,
  questions: Map<TrainedNetwork, Asked[]>,
): Promise<void> {
  const batchBytes = await runtime.batchBytes();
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
      windows: asked.map(({ window }) => encoding.encode(window)),
      scaling,
    }));
    const logOdds = await runtime.run(() => {
      const output = tf.tidy(() =>
        network.predict(toInput(encoding, lanes), stack(batch.map(({ weights }) => weights))),
      );
      return output.data().finally(() => output.dispose());
    });
    for (const [lane, { asked }] of batch.entries()) {
      for (const [index, { into, at }] of asked.entries())
        into[at] = logOdds[lane * length + index];
    }
  }
}
