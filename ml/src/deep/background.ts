import { byteFormat } from "../core/byte-format.js";
import type { Owner, Person } from "../core/index.js";
import { pickEvenly } from "../core/math/sampling.js";
import { memoize } from "../core/memoize.js";
import type { RawWindow } from "../core/motion/windows.js";
import type { Lesson } from "./train.js";

const MAX_WINDOWS = 2000;

const format = byteFormat<{ id: string; windows: Float32Array[] }[]>("The background", 1);
const open = memoize(format.decode);

/** Per-user networks share no weights, only the other people whom they learn to turn away. */
export function packBackground(cohort: Person<RawWindow>[]): Uint8Array {
  const each = Math.ceil(MAX_WINDOWS / cohort.length);
  return format.encode(
    cohort.map(({ id, units }) => ({ id, windows: pickEvenly(units, each).map(axesOf) })),
  );
}

export function lessonFor(owner: Owner<RawWindow>, background: Uint8Array): Lesson {
  if (owner.units.length === 0) throw new RangeError("An owner has no units to fit");
  const leftOut = new Set([owner.id, ...(owner.heldOut ?? [])]);
  const others = open(background).flatMap(({ id, windows }) => (leftOut.has(id) ? [] : windows));
  if (others.length === 0) throw new RangeError("An owner has nobody to be told apart from");
  return { own: owner.units.map(axesOf), others };
}

function axesOf({ axes }: RawWindow): Float32Array {
  return axes;
}
