import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Config } from "../config.js";
import { ApiError } from "../errors.js";
import { RATE_WINDOW_SECONDS } from "../limits.js";
import type { Caller } from "./authenticate.js";

/** Counts operations in this process. A session's tokens share one count, so renewing gains none. */
export class RateLimits {
  readonly #tokens: RateLimiterMemory;
  readonly #keys: RateLimiterMemory;

  constructor({ token, key }: Config["rateLimits"]) {
    this.#tokens = new RateLimiterMemory({ points: token, duration: RATE_WINDOW_SECONDS });
    this.#keys = new RateLimiterMemory({ points: key, duration: RATE_WINDOW_SECONDS });
  }

  /** Callers without a credential share the allowance of one session. */
  async count(caller: Caller | null): Promise<void> {
    const [limiter, name, id] = this.#allowanceOf(caller);
    await limiter.consume(id).catch(({ msBeforeNext }: RateLimiterRes) => {
      const limit = limiter.points;
      const message = `A ${name} may run ${limit} operations in ${RATE_WINDOW_SECONDS} s.`;
      throw new ApiError("RATE_LIMITED", message, { limit, retryAfterMs: msBeforeNext });
    });
  }

  #allowanceOf(caller: Caller | null): [RateLimiterMemory, name: string, id: string] {
    switch (caller?.kind) {
      case "phone":
        return [this.#tokens, "session", caller.sessionId];
      case "backend":
        return [this.#keys, "key", caller.keyId];
      case "member":
        return [this.#keys, "member", caller.memberId];
      case "operator":
        return [this.#keys, "key", caller.kind];
      default:
        return [this.#tokens, "caller without a key", caller?.kind ?? ""];
    }
  }
}
