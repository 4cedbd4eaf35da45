import * as tf from "@tensorflow/tfjs-core";
import type { Encoding, Scaling } from "./recipe.js";

/** One network's part of a batch. */
export interface Lane {
  /** Encoded. */
  windows: Float32Array[];
  scaling: Scaling;
}

/** The first layer's input. Shorter lanes are filled up with zeros. Call it within `tf.tidy`. */
export function toInput({ channels, expand }: Encoding, lanes: Lane[]): tf.Tensor {
  const count = Math.max(...lanes.map(({ windows }) => windows.length));
  const size = lanes[0].windows[0].length;
  const values = new Float32Array(lanes.length * count * size);
  for (const [lane, { windows }] of lanes.entries()) {
    for (const [at, window] of windows.entries()) values.set(window, (lane * count + at) * size);
  }
  const encoded = tf.tensor(values, [lanes.length, count, size / channels, channels]);
  const perRow = (part: keyof Scaling) =>
    tf.reshape(stack(lanes.map(({ scaling }) => scaling[part])), [lanes.length, -1, 1, channels]);
  const expanded = expand(tf.transpose(encoded, [0, 2, 1, 3]));
  const scaled = tf.mul(tf.sub(expanded, perRow("center")), perRow("gain"));
  return tf.reshape(scaled, [lanes.length, -1, channels]);
}

/** Vectors of one length as the rows of a matrix. */
export function stack(vectors: Float32Array[]): tf.Tensor {
  const { length } = vectors[0];
  const values = new Float32Array(vectors.length * length);
  for (const [row, vector] of vectors.entries()) values.set(vector, row * length);
  return tf.tensor(values, [vectors.length, length]);
}

/** The fewest runs of at most `limit` items, all of about one size. A run has at least one item. */
export function splitEvenly<Item>(items: Item[], limit: number): Item[][] {
  const runs = Math.ceil(items.length / Math.max(1, Math.floor(limit)));
  const edge = (run: number) => Math.ceil((run * items.length) / runs);
  return Array.from({ length: runs }, (_, run) => items.slice(edge(run), edge(run + 1)));
}
