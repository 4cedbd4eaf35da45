import { ApiError } from "./errors.js";

const RETRY_AFTER_MS = 1_000;

/**
 * Shares out something of which a process has only so much. A holder gets no more than it leaves
 * free: half when it is alone, so that a flood by one, or by several, leaves room for the rest.
 */
export class FairShares {
  readonly #name: string;
  readonly #held = new Map<string, number>();
  #free: number;

  constructor(name: string, capacity: number) {
    this.#name = name;
    this.#free = capacity;
  }

  /** Refuses at once, or gives a function to call when the amount is no longer used. */
  take(holder: string, amount = 1): () => void {
    if ((this.#held.get(holder) ?? 0) + amount > this.#free - amount) {
      const message = `This server has no room for more of your ${this.#name}. Try again.`;
      throw new ApiError("OVERLOADED", message, { retryAfterMs: RETRY_AFTER_MS });
    }
    this.#add(holder, amount);
    let held = amount;
    return () => {
      this.#add(holder, -held);
      held = 0;
    };
  }

  async during<Result>(holder: string, amount: number, work: () => Result | Promise<Result>) {
    const giveBack = this.take(holder, amount);
    try {
      return await work();
    } finally {
      giveBack();
    }
  }

  #add(holder: string, amount: number): void {
    const held = (this.#held.get(holder) ?? 0) + amount;
    if (held === 0) this.#held.delete(holder);
    else this.#held.set(holder, held);
    this.#free -= amount;
  }
}
