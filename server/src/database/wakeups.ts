export const WAKE_CHANNEL = "stillme_wake";
/** Takes an array of topics. */
export const NOTIFY_TOPICS = `SELECT pg_notify('${WAKE_CHANNEL}', topic) FROM unnest($1::text[]) topic`;

export const topicOf = {
  queue: (name: string) => `queue/${name}`,
  tenant: (tenantId: string) => `tenant/${tenantId}`,
  user: (userId: string) => `user/${userId}`,
};

/** Waits for the next wake-up. One that came since the last call counts. */
export type WaitForWakeup = (timeoutMs?: number) => Promise<void>;

/** Tells readers in this process to look at the database again. It carries no data. */
export class Wakeups {
  readonly #listeners = new Map<string, Set<() => void>>();

  /** Listens until `signal` aborts, which also ends any wait. */
  listen(topics: string[], signal: AbortSignal): WaitForWakeup {
    let woken = false;
    let endWait = () => {};
    const wake = () => {
      woken = true;
      endWait();
    };
    for (const topic of signal.aborted ? [] : topics) {
      const listeners = this.#listeners.get(topic) ?? new Set();
      this.#listeners.set(topic, listeners.add(wake));
      signal.addEventListener("abort", () => {
        listeners.delete(wake);
        if (listeners.size === 0) this.#listeners.delete(topic);
        wake();
      });
    }
    return async (timeoutMs) => {
      if (!woken && !signal.aborted) {
        const timer = timeoutMs === undefined ? undefined : setTimeout(wake, timeoutMs);
        await new Promise<void>((resolve) => {
          endWait = resolve;
        });
        clearTimeout(timer);
      }
      woken = false;
    };
  }

  wake(topic: string): void {
    for (const wake of this.#listeners.get(topic) ?? []) wake();
  }

  wakeAll(): void {
    for (const topic of this.#listeners.keys()) this.wake(topic);
  }
}
