export { StillmeError } from "../core/errors.js";
export type { StillmeEvent } from "./event-stream.js";
export { SampleSender } from "./sample-sender.js";
export { type Session, type SessionGrant, Stillme } from "./stillme.js";
