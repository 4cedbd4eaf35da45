import { setTimeout as sleep } from "node:timers/promises";
import type { Stillme } from "@stillme/sdk/node";

const DELIVERY_WAIT_MS = 10_000;

/** Notes the sessions for which a lock arrives over the subscription. */
export class LockListener {
  readonly #locked = new Set<string | null>();
  readonly #stop = new AbortController();
  #failure: unknown;

  static async start(stillme: Stillme): Promise<LockListener> {
    const listener = new LockListener();
    void listener.#listen(stillme, await stillme.eventCursor());
    return listener;
  }

  /** How many of the sessions' locks arrive, giving those on their way some time. */
  async countReceived(sessionIds: string[]): Promise<number> {
    const count = () => sessionIds.filter((id) => this.#locked.has(id)).length;
    const deadline = Date.now() + DELIVERY_WAIT_MS;
    while (count() < sessionIds.length && !this.#failure && Date.now() < deadline) await sleep(20);
    if (this.#failure) throw this.#failure;
    return count();
  }

  close(): void {
    this.#stop.abort();
  }

  async #listen(stillme: Stillme, after: string): Promise<void> {
    try {
      for await (const event of stillme.lockEvents({ after, signal: this.#stop.signal })) {
        if (event.state === "LOCK") this.#locked.add(event.sessionId);
      }
    } catch (failure) {
      this.#failure = failure;
    }
  }
}
