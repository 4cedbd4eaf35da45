// An entry of its own, which needs nothing of Node.

import "@tensorflow/tfjs-backend-cpu";
import { env, ready } from "@tensorflow/tfjs-core";
import type { Family } from "../core/index.js";
import { familiesOn } from "./families.js";

// TensorFlow.js knows browsers and Node. Elsewhere, as in React Native, it must be told the basics.
if (!env().platform) {
  env().setPlatform("plain", {
    fetch: (path, init) => fetch(path, init),
    now: Date.now,
    encode: (text) => new TextEncoder().encode(text),
    decode: (bytes, encoding) => new TextDecoder(encoding).decode(bytes),
    isTypedArray: (value): value is Float32Array => ArrayBuffer.isView(value),
  });
}

/** They run in plain JavaScript, unless the app has loaded a faster TensorFlow.js backend. */
export const NETWORKS: readonly Family[] = familiesOn({
  batchBytes: async () => 0,
  run: (work) => ready().then(work),
});
