// An entry of its own, for code that offers these choices and must not load TensorFlow.js.

export const DEEP_FAMILY_NAMES = ["deepauthen", "cnn", "lstm", "stsvd"] as const;
export type DeepFamilyName = (typeof DEEP_FAMILY_NAMES)[number];

/** In order of preference. */
export const BACKEND_NAMES = ["cuda", "webgpu", "tensorflow", "wasm"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];
