import { setTimeout as sleep } from "node:timers/promises";
import { type Api, packSamples, type Samples } from "@stillme/schema";
import { StillmeError } from "../core/errors.js";
import { type Endpoint, request } from "../core/request.js";

const SUBMIT = `mutation Submit($input: SubmitSamplesInput!) {
  submitSamples(input: $input) {
    state verifiedUntil sampling { batchIntervalMs sensors { feature intervalMs } }
  }
}`;
const PASSING_FAILURES = ["UNREACHABLE", "RATE_LIMITED", "OVERLOADED", "INTERNAL_SERVER_ERROR"];
const ATTEMPTS = 7;
const FIRST_BACKOFF_MS = 250;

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
    const packed = Buffer.from(packSamples(samples)).toString("base64");
    const input = { sequence: ++this.#sequence, packed };
    for (let attempt = 1; ; attempt++) {
      try {
        return (await request<Api.Mutation>(this.#endpoint, SUBMIT, { input })).submitSamples;
      } catch (error) {
        if (!(error instanceof StillmeError) || attempt === ATTEMPTS) throw error;
        if (error.code === "TOKEN_EXPIRED" && this.#renewToken) {
          this.#endpoint.credential = await this.#renewToken();
        } else if (PASSING_FAILURES.includes(error.code)) {
          await sleep(error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1));
        } else {
          throw error;
        }
      }
    }
  }
}
