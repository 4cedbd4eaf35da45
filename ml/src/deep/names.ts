// An entry of its own, for code that offers these choices and must not load TensorFlow.js.

import type { Signal } from "@stillme/schema";

/** What each family of networks reads. */
export const DEEP_FAMILY_INPUTS = {
  deepauthen: ["motion"],
  cnn: ["motion"],
  lstm: ["motion"],
  stsvd: ["motion"],
  mcbg: ["touch", "keys"],
} satisfies Record<string, Signal[]>;

export type DeepFamilyName = keyof typeof DEEP_FAMILY_INPUTS;
export const DEEP_FAMILY_NAMES = Object.keys(DEEP_FAMILY_INPUTS) as DeepFamilyName[];

/** In order of preference. */
export const BACKEND_NAMES = ["cuda", "webgpu", "tensorflow", "wasm"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];
