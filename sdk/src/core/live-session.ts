import { type Api, cutIntoBatches, type Samples } from "@stillme/schema";
import { endsSession, mayPass, StillmeError } from "./errors.js";
import { guarded, report } from "./guarded.js";
import type { Platform, SessionOptions, Status } from "./options.js";
import { type NamedBatch, Outbox } from "./outbox.js";
import type { Endpoint } from "./request.js";
import { readStatus, STATUS_FIELDS, submit, toBase64 } from "./submit.js";
import { subscribe } from "./subscription.js";

const FIRST_INTERVAL_MS = 2_560;
const LONGEST_BATCH_MS = 30_000;
/** The server's ALLOW rests on the last minute, so one that it has not repeated for longer is over. */
const ALLOW_MS = 60_000;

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
  /** Rises whenever the socket speaks. */
  #socketTurn = 0;
  #lastTried?: NamedBatch;
  #reachable = true;
  #heardAt = 0;
  #leaving = false;

  constructor(options: SessionOptions, platform: Platform) {
    this.#options = options;
    this.#platform = platform;
    this.#endpoint = { url: options.url, credential: options.token, timeoutMs: 15_000 };
    const delivery = {
      send: (batch: NamedBatch) => this.#send(batch),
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
      await this.#decideWithoutServer(samples);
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

  async #send(batch: NamedBatch): Promise<void> {
    const mayBeRepeat = batch === this.#lastTried || batch.stream !== this.#stream;
    this.#lastTried = batch;
    const turn = this.#socketTurn;
    const answer = await submit(
      this.#endpoint,
      { ...batch, sentAt: this.#platform.now() },
      { keepalive: this.#leaving },
    );
    // A repeat gets its first answer, which may be from before a lock.
    const status = mayBeRepeat ? await readStatus(this.#endpoint) : answer;
    this.#hear(turn === this.#socketTurn ? status : null);
  }

  async #listen(): Promise<void> {
    const statuses = subscribe<Api.SessionStatus>({
      endpoint: this.#endpoint,
      query: `subscription{value:sessionStatusChanges${STATUS_FIELDS}}`,
      webSocketImpl: this.#platform.webSocketImpl,
      signal: this.#stop.signal,
      onBreak: (error) => this.#recover(error ?? sessionEnded()),
    });
    for await (const status of statuses) {
      this.#socketTurn++;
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

  async #decideWithoutServer(samples: Samples): Promise<void> {
    if (this.#reachable) return;
    const now = this.#platform.now();
    const lapsed = this.status?.state === "ALLOW" && now - this.#heardAt > ALLOW_MS;
    const state =
      (await this.#options.offline?.decide(samples, now)) ?? (lapsed ? "UNKNOWN" : null);
    if (state && !this.#reachable) this.#show({ state, verifiedUntil: null, decidedBy: "device" });
  }

  /** Resolves to whether the call that failed is worth making again. */
  async #recover(error: StillmeError): Promise<boolean> {
    if (mayPass(error)) {
      this.#reachable = false;
      return true;
    }
    const { renewToken } = this.#options;
    const refused = ["TOKEN_EXPIRED", "UNAUTHENTICATED"].includes(error.code);
    if (refused && renewToken) return this.#renew(renewToken);
    this.#report(error);
    if (refused || endsSession(error) || error.code === "ORIGIN_NOT_ALLOWED") this.stop();
    return false;
  }

  #renew(renewToken: () => Promise<string | null>): Promise<boolean> {
    this.#renewal ??= (async () => {
      try {
        const token = await renewToken();
        if (token) this.#endpoint.credential = token;
        else await this.#recover(sessionEnded());
      } catch (cause) {
        this.#reachable = false;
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

function sessionEnded(): StillmeError {
  return new StillmeError("SESSION_ENDED", "The session has ended.");
}
