import type { Api, Samples } from "@stillme/schema";
import type { StillmeError } from "./errors.js";
import type { Recorders } from "./recorders.js";
import type { Endpoint } from "./request.js";

export interface Status {
  state: Api.SessionState;
  verifiedUntil: string | null;
  /** `device` while the server is out of reach. */
  decidedBy: "server" | "device";
}

/** Decides while the server is out of reach. `@stillme/sdk/on-device` has one. */
export interface OfflineScorer {
  serverSaid(status: Api.SessionStatus, endpoint: Endpoint, now: number): void;
  /** Null without a model. */
  decide(samples: Samples, now: number): Promise<Api.SessionState | null>;
}

export interface SessionOptions {
  /** The Stillme server's address. */
  url: string;
  /** From the backend's `startSession`. */
  token: string;
  /** Asks the backend for a fresh token for the same session. Null means that the session is over. */
  renewToken?(): Promise<string | null>;
  onState?(status: Status): void;
  /** Nothing is thrown into the app, so this is where failures show. */
  onError?(error: StillmeError): void;
  offline?: OfflineScorer;
}

/** What differs between a browser and React Native. */
export interface Platform {
  recorders: Recorders;
  /** The recorders' clock, in ms. */
  now(): number;
  onPlan?(plan: Api.SamplingPlan): void;
  /** Called once, when the session stops for any reason. */
  onStop(): void;
  webSocketImpl?: unknown;
}
