import { type Api, cutIntoBatches, type Samples } from "@stillme/schema";
import { mayPass, StillmeError } from "./errors.js";
import { guarded, report } from "./guarded.js";
import { type NamedBatch, Outbox } from "./outbox.js";
import type { Recorders } from "./recorders.js";
import type { Endpoint } from "./request.js";
import { STATUS_FIELDS, submit, toBase64 } from "./submit.js";
import { subscribe } from "./subscription.js";

const FIRST_INTERVAL_MS = 2_560;
const LONGEST_BATCH_MS = 30_000;
/** The server's ALLOW rests on the last minute, so one that it has not repeated for longer is over. */
const ALLOW_MS = 60_000;
const SESSION_OVER = [
  "SESSION_ENDED",
  "SESSION_NOT_FOUND",
  "DEVICE_REVOKED",
  "CONSENT_REQUIRED",
  "ORIGIN_NOT_ALLOWED",
];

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
  /** Asks the backend for a fresh token for the same session. Without it, a token lasts 15 minutes. */
  renewToken?(): Promise<string>;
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

/** A phone's side of a session: it sends what the recorders hold, and hears the state. */
export class LiveSession {
  status: Status | null = null;
  readonly outbox: Outbox;
  readonly #options: SessionOptions;
  readonly #platform: Platform;
  readonly #endpoint: Endpoint;
  readonly #stop = new AbortController();
  readonly #stream = Math.random().toString(36).slice(2, 12);
  #sequence = 0;
  #intervalMs = FIRST_INTERVAL_MS;
  #timer?: ReturnType<typeof setTimeout>;
  #renewal?: Promise<boolean>;
  #listening = false;
  #reachable = true;
  #heardAt = 0;
  #leaving = false;

  constructor(options: SessionOptions, platform: Platform) {
    this.#options = options;
    this.#platform = platform;
    this.#endpoint = { url: options.url, credential: options.token, timeoutMs: 15_000 };
    const delivery = {
      send: (batch: NamedBatch) =>
        submit(this.#endpoint, { ...batch, sentAt: platform.now() }, { keepalive: this.#leaving }),
      // A repeated batch gets its first answer, which may be older than what the socket has said.
      onAnswer: (status: Api.SessionStatus) => this.#hear(this.#listening ? null : status),
      onFailure: (error: StillmeError) => this.#recover(error),
    };
    this.outbox = new Outbox(delivery, this.#stop.signal);
    this.#schedule();
    this.#listen().catch((error) => this.#report(error));
  }

  /** Sends what is recorded now. With `leaving`, the request outlives the page. It never rejects. */
  async flush(leaving = false): Promise<void> {
    if (this.#stop.signal.aborted) return;
    try {
      const samples = this.#platform.recorders.take(this.#platform.now());
      const batches = [...cutIntoBatches(samples, LONGEST_BATCH_MS)];
      this.#leaving = leaving;
      const sent = this.outbox.add(
        batches.map((batch) => ({
          stream: this.#stream,
          sequence: ++this.#sequence,
          packed: toBase64(batch),
        })),
      );
      this.#leaving = false;
      if (!this.#reachable) await this.#decideOffline(samples);
      await sent;
    } catch (error) {
      this.#report(error);
    }
  }

  stop(): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    clearTimeout(this.#timer);
    this.#platform.onStop();
    if (this.status?.state === "ALLOW")
      this.#show({ state: "UNKNOWN", verifiedUntil: null, decidedBy: "device" });
  }

  #schedule(): void {
    this.#timer = setTimeout(() => {
      this.#schedule();
      void this.flush();
    }, this.#intervalMs);
  }

  async #listen(): Promise<void> {
    const statuses = subscribe<Api.SessionStatus>({
      endpoint: this.#endpoint,
      query: `subscription{value:sessionStatusChanges${STATUS_FIELDS}}`,
      webSocketImpl: this.#platform.webSocketImpl,
      signal: this.#stop.signal,
      onBreak: (error) => {
        this.#listening = false;
        return this.#recover(error ?? new StillmeError("SESSION_ENDED", "The session has ended."));
      },
    });
    for await (const status of statuses) {
      this.#listening = true;
      this.#hear(status);
      this.outbox.retryNow();
    }
  }

  #hear(status: Api.SessionStatus | null): void {
    this.#reachable = true;
    this.#heardAt = this.#platform.now();
    if (!status || this.#stop.signal.aborted) return;
    const { state, verifiedUntil, sampling } = status;
    this.#intervalMs = sampling.batchIntervalMs;
    const motion = sampling.sensors.find(({ feature }) => feature === "ACCELEROMETER");
    if (motion?.intervalMs) this.#platform.recorders.motion.intervalMs = motion.intervalMs;
    this.#platform.onPlan?.(sampling);
    this.#options.offline?.serverSaid(status, this.#endpoint, this.#heardAt);
    this.#show({ state, verifiedUntil, decidedBy: "server" });
  }

  async #decideOffline(samples: Samples): Promise<void> {
    const now = this.#platform.now();
    const lapsed = this.status?.state === "ALLOW" && now - this.#heardAt > ALLOW_MS;
    const state =
      (await this.#options.offline?.decide(samples, now)) ?? (lapsed ? "UNKNOWN" : null);
    if (state && !this.#reachable) this.#show({ state, verifiedUntil: null, decidedBy: "device" });
  }

  /** Resolves to whether the call that failed is worth making again. */
  async #recover(error: StillmeError): Promise<boolean> {
    if (mayPass(error)) {
      // So that the next answer is heard, and the server's state replaces the device's.
      this.#reachable = this.#listening = false;
      return true;
    }
    const { renewToken } = this.#options;
    const refused = ["TOKEN_EXPIRED", "UNAUTHENTICATED"].includes(error.code);
    if (refused && renewToken) return this.#renew(renewToken);
    this.#report(error);
    if (refused || SESSION_OVER.includes(error.code)) this.stop();
    return false;
  }

  #renew(renewToken: () => Promise<string>): Promise<boolean> {
    this.#renewal ??= (async () => {
      try {
        this.#endpoint.credential = await renewToken();
      } catch (cause) {
        this.#report(
          new StillmeError("TOKEN_EXPIRED", "The token could not be renewed.", { cause }),
        );
      }
      return true;
    })().finally(() => {
      this.#renewal = undefined;
    });
    return this.#renewal;
  }

  #show(status: Status): void {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    guarded(() => this.#options.onState?.(status), this.#options)();
  }

  #report(error: unknown): void {
    report(error, this.#options);
  }
}
