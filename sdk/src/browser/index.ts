export { StillmeError } from "../core/errors.js";
export type { Status } from "../core/options.js";
export type { Signals } from "../core/signals.js";
export { holdLoginTiming } from "./login-timing.js";
export { type BrowserOptions, type StillmeClient, start } from "./start.js";
export { deviceId } from "./storage.js";
