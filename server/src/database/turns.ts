import { FairShares } from "../fair-shares.js";
import { PROCESS_CAPACITY } from "../limits.js";

/** Lets each tenant do only so much at once, so that another's work need not queue behind all of it. */
export class Turns {
  readonly #atOnce: number;
  readonly #places = new FairShares("transactions", PROCESS_CAPACITY.transactions);
  readonly #lines = new Map<string, { running: number; waiting: (() => void)[] }>();

  constructor(atOnce: number) {
    this.#atOnce = atOnce;
  }

  take<Result>(tenantId: string, work: () => Promise<Result>): Promise<Result> {
    return this.#places.during(tenantId, 1, async () => {
      const line = this.#lines.get(tenantId) ?? { running: 0, waiting: [] };
      this.#lines.set(tenantId, line);
      if (line.running < this.#atOnce) line.running++;
      else await new Promise<void>((resolve) => line.waiting.push(resolve));
      try {
        return await work();
      } finally {
        const next = line.waiting.shift();
        if (next) next();
        else if (--line.running === 0) this.#lines.delete(tenantId);
      }
    });
  }
}
