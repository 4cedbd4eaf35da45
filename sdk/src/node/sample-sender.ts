import type { Api, Samples } from "@stillme/schema";
import { backoffMs, sleep } from "../core/backoff.js";
import { mayPass, StillmeError } from "../core/errors.js";
import type { Endpoint } from "../core/request.js";
import { submit, toBase64 } from "../core/submit.js";

const ATTEMPTS = 8;

/**
 * Sends a session's samples as its phone would, for tests and for playing recordings.
 *
 * ```ts
 * const phone = new SampleSender({ url, token });
 * const { state } = await phone.send({ motion });
 * ```
 */
export class SampleSender {
  readonly #endpoint: Endpoint;
  readonly #renewToken?: () => Promise<string>;
  #sequence = 0;

  constructor(options: { url: string; token: string; renewToken?: () => Promise<string> }) {
    this.#endpoint = { url: options.url, credential: options.token };
    this.#renewToken = options.renewToken;
  }

  /** A batch is safe to repeat, so a failure that may pass is tried again. */
  async send(samples: Samples): Promise<Api.SessionStatus> {
    const input = { sequence: ++this.#sequence, packed: toBase64(samples) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await submit(this.#endpoint, input);
      } catch (error) {
        if (!(error instanceof StillmeError) || attempt === ATTEMPTS) throw error;
        if (error.code === "TOKEN_EXPIRED" && this.#renewToken) {
          this.#endpoint.credential = await this.#renewToken();
        } else if (mayPass(error)) {
          await sleep(error.retryAfterMs ?? backoffMs(attempt - 1));
        } else {
          throw error;
        }
      }
    }
  }
}
