export type { Api } from "@stillme/schema";
export { endsSession, StillmeError } from "../core/errors.js";
export type { StillmeEvent } from "./event-stream.js";
export { expressGuard, fastifyGuard, type GuardOptions } from "./guard.js";
export { SampleSender } from "./sample-sender.js";
export { type Session, type SessionGrant, Stillme } from "./stillme.js";
