import type { IncomingMessage, ServerResponse } from "node:http";
import { FairShares } from "../fair-shares.js";
import { MAX_REQUEST_BYTES, PROCESS_CAPACITY } from "../limits.js";
import type { Caller } from "./authenticate.js";

/** What a request holds in memory besides its body. */
const LEAST_REQUEST_BYTES = 16 * 1024;

/** Bounds what callers can make one API process hold, and shares it among tenants. */
export class Capacity {
  readonly #uploads = new FairShares("large requests", PROCESS_CAPACITY.uploadBytes);
  readonly #requests = new FairShares("requests", PROCESS_CAPACITY.requestBytes);
  readonly #subscriptions = new FairShares("subscriptions", PROCESS_CAPACITY.subscriptions);

  /** Counted apart from the requests that are being served, so that slow senders block no batch. */
  holdUpload(caller: Caller | null, response: ServerResponse): void {
    const bytes = bodyBytesOf(response.req);
    if (bytes <= LEAST_REQUEST_BYTES || response.closed) return;
    const giveBack = this.#uploads.take(holderOf(caller), bytes);
    // A body that is refused, or whose sender hangs up, never ends.
    response.req.once("end", giveBack);
    response.once("close", giveBack);
  }

  /** Counts until the work ends, even if its caller has hung up. */
  serve<Result>(caller: Caller | null, bytes: number, work: () => Result | Promise<Result>) {
    return this.#requests.during(holderOf(caller), Math.max(bytes, LEAST_REQUEST_BYTES), work);
  }

  holdSubscription(caller: Caller | null, until: AbortSignal): void {
    until.addEventListener("abort", this.#subscriptions.take(holderOf(caller)));
  }
}

/** A body of unknown length may be as long as any. */
export function bodyBytesOf({ headers }: IncomingMessage): number {
  if (headers["transfer-encoding"]) return MAX_REQUEST_BYTES;
  return Math.min(Number(headers["content-length"] ?? 0), MAX_REQUEST_BYTES);
}

function holderOf(caller: Caller | null): string {
  return (
    (caller && ("tenantId" in caller && caller.tenantId ? caller.tenantId : caller.kind)) ?? ""
  );
}
