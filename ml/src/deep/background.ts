import { byteFormat } from "../core/byte-format.js";
import type { Owner } from "../core/index.js";
import { leftOutFor } from "../core/left-out.js";
import { pickEvenly } from "../core/math/sampling.js";
import { memoize } from "../core/memoize.js";

const MAX_WINDOWS = 2000;

type Background = { id: string; windows: Float32Array[] }[];

const format = byteFormat<Background>("The background", 1);
const open = memoize(format.decode);

/** Per-user networks share no weights, only the other people whom they learn to turn away. */
export function packBackground(cohort: Background): Uint8Array {
  const each = Math.ceil(MAX_WINDOWS / cohort.length);
  return format.encode(
    cohort.map(({ id, windows }) => ({ id, windows: pickEvenly(windows, each) })),
  );
}

export function othersFor(owner: Owner, background: Uint8Array): Float32Array[] {
  const leftOut = leftOutFor(owner);
  return open(background).flatMap(({ id, windows }) => (leftOut.has(id) ? [] : windows));
}
