import { backoffMs, sleep } from "./backoff.js";
import { mayPass, type StillmeError } from "./errors.js";

/** About five minutes of samples. Beyond it, the oldest batches go. */
const MAX_CHARACTERS = 400_000;

export interface NamedBatch {
  stream: string;
  sequence: number;
  packed: string;
}

export interface Delivery {
  send(batch: NamedBatch): Promise<void>;
  /** Resolves to whether the batch should be sent again. */
  onFailure(error: StillmeError): Promise<boolean>;
}

/** Sends batches one at a time and in order. Each keeps its name, so a repeat never counts twice. */
export class Outbox {
  readonly waiting: NamedBatch[] = [];
  readonly #delivery: Delivery;
  readonly #stop: AbortSignal;
  #pause?: AbortController;
  #draining?: Promise<void>;

  constructor(delivery: Delivery, stop: AbortSignal) {
    this.#delivery = delivery;
    this.#stop = stop;
    stop.addEventListener("abort", () => this.retryNow());
  }

  async add(batches: NamedBatch[]): Promise<void> {
    const { waiting } = this;
    waiting.push(...batches);
    let size = waiting.reduce((sum, { packed }) => sum + packed.length, 0);
    while (size > MAX_CHARACTERS) size -= waiting.shift()?.packed.length ?? size;
    if (waiting.length > 0) this.#draining ??= this.#drain();
    await this.#draining;
  }

  retryNow(): void {
    this.#pause?.abort();
  }

  async #drain(): Promise<void> {
    let failures = 0;
    for (let batch = this.waiting[0]; batch && !this.#stop.aborted; batch = this.waiting[0]) {
      try {
        await this.#delivery.send(batch);
        failures = 0;
      } catch (thrown) {
        const error = thrown as StillmeError;
        if ((await this.#delivery.onFailure(error)) || mayPass(error)) {
          this.#pause = new AbortController();
          await sleep(
            error.retryAfterMs ?? backoffMs(failures++),
            this.#stop.aborted ? this.#stop : this.#pause.signal,
          );
          continue;
        }
      }
      if (this.waiting[0] === batch) this.waiting.shift();
    }
    this.#draining = undefined;
  }
}
