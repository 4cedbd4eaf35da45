import { setTimeout as sleep } from "node:timers/promises";

/** The demo server's clock. It starts in the past, and waiting there takes no time. */
export class DemoClock {
  #behindMs: number;
  readonly #signal: AbortSignal;

  constructor(behindMs: number, signal: AbortSignal) {
    this.#behindMs = behindMs;
    this.#signal = signal;
  }

  get behindMs(): number {
    return this.#behindMs;
  }

  now = (): number => Date.now() - this.#behindMs;

  async wait(ms: number): Promise<void> {
    this.#signal.throwIfAborted();
    const skipped = Math.min(Math.round(ms), this.#behindMs);
    this.#behindMs -= skipped;
    if (ms - skipped >= 1) await sleep(ms - skipped, undefined, { signal: this.#signal });
  }
}
