import { CloseCode, createClient } from "graphql-ws";
import { backoffMs, sleep } from "./backoff.js";
import { type ApiErrorBody, fromApiError, StillmeError } from "./errors.js";
import { type Endpoint, graphqlUrl } from "./request.js";

const PING_MS = 10_000;

export interface Subscription {
  /** Read at each connection, so a renewed credential is used. */
  endpoint: Endpoint;
  /** Its one field has the alias `value`. */
  query: string;
  variables?(): Record<string, unknown>;
  webSocketImpl?: unknown;
  signal?: AbortSignal;
  /** Hears why a connection ended, with null if the server completed it. Throw to give up. */
  onBreak(error: StillmeError | null): unknown;
}

/** Gives a subscription's values across reconnects, until `signal` aborts or `onBreak` throws. */
export async function* subscribe<Value>(subscription: Subscription): AsyncGenerator<Value> {
  const { query, signal } = subscription;
  for (let failures = 0; !signal?.aborted; failures++) {
    const client = connect(subscription);
    const results = client.iterate<{ value: Value }>({
      query,
      variables: subscription.variables?.(),
    });
    const stop = () => void results.return?.();
    signal?.addEventListener("abort", stop);
    const began = Date.now();
    let error: StillmeError | null = null;
    try {
      for await (const { data, errors } of results) {
        // A value with an error is incomplete, so it is asked for again.
        if (errors || !data) throw errors;
        yield data.value;
      }
    } catch (failure) {
      error = asError(failure);
    } finally {
      signal?.removeEventListener("abort", stop);
      await Promise.allSettled([client.dispose()]);
    }
    if (signal?.aborted) return;
    await subscription.onBreak(error);
    if (Date.now() - began > PING_MS) failures = 0;
    await sleep(backoffMs(failures), signal);
  }
}

/** graphql-ws would retry with stale variables and then give up, so its own retries are off. */
function connect({ endpoint, webSocketImpl }: Subscription) {
  let pongWait: ReturnType<typeof setTimeout> | undefined;
  const client = createClient({
    url: graphqlUrl(endpoint.url).replace(/^http/, "ws"),
    webSocketImpl,
    connectionParams: { authorization: `Bearer ${endpoint.credential}` },
    connectionAckWaitTimeout: PING_MS,
    retryAttempts: 0,
    keepAlive: PING_MS,
    on: {
      ping(received) {
        if (!received) pongWait = setTimeout(() => client.terminate(), PING_MS);
      },
      pong: () => clearTimeout(pongWait),
      closed: () => clearTimeout(pongWait),
    },
  });
  return client;
}

function asError(failure: unknown): StillmeError {
  if (Array.isArray(failure)) return fromApiError(failure[0] as ApiErrorBody);
  return (failure as { code?: unknown } | undefined)?.code === CloseCode.Forbidden
    ? new StillmeError("UNAUTHENTICATED", "The key or token is unknown, revoked or expired.")
    : new StillmeError("UNREACHABLE", "The socket closed.", { cause: failure });
}
