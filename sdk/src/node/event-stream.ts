import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "@stillme/schema";
import { CloseCode, createClient } from "graphql-ws";
import WebSocket from "ws";
import { type ApiErrorBody, fromApiError, StillmeError } from "../core/errors.js";
import { type Endpoint, graphqlUrl } from "../core/request.js";

export type StillmeEvent = Omit<Api.Event, "user" | "device"> & {
  user: Pick<Api.User, "id"> | null;
  device: Pick<Api.Device, "id"> | null;
};

const EVENT_FIELDS = `cursor type sessionId state previousState reasons monitored ageFlag
  secretKeyId occurredAt user { id } device { id }`;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 10_000;
const PING_MS = 10_000;

/** Gives each event after a cursor once and in order, across reconnects, until `signal` aborts. */
export async function* streamEvents(
  endpoint: Endpoint,
  field: "lockEvents" | "allEvents",
  after: string,
  signal?: AbortSignal,
): AsyncGenerator<StillmeEvent> {
  const query = `subscription Events($after: String) { event: ${field}(after: $after) { ${EVENT_FIELDS} } }`;
  let cursor = after;
  let backoffMs = FIRST_BACKOFF_MS;
  while (!signal?.aborted) {
    const client = connect(endpoint, () => {
      backoffMs = FIRST_BACKOFF_MS;
    });
    const results = client.iterate<{ event: StillmeEvent }>({
      query,
      variables: { after: cursor },
    });
    const stop = () => void results.return?.();
    signal?.addEventListener("abort", stop);
    try {
      for await (const { data, errors } of results) {
        if (!data) throw errors;
        cursor = data.event.cursor;
        yield data.event;
      }
    } catch (failure) {
      throwIfLasting(failure);
    } finally {
      signal?.removeEventListener("abort", stop);
      await Promise.allSettled([client.dispose()]);
    }
    await sleep(backoffMs, undefined, { signal }).catch(() => {});
    backoffMs = Math.min(2 * backoffMs, LONGEST_BACKOFF_MS);
  }
}

/** graphql-ws would retry with the first cursor, so its own retries are off. */
function connect({ url, credential }: Endpoint, onConnected: () => void) {
  let pongWait: NodeJS.Timeout | undefined;
  const client = createClient({
    url: graphqlUrl(url).replace(/^http/, "ws"),
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${credential}` },
    connectionAckWaitTimeout: PING_MS,
    retryAttempts: 0,
    keepAlive: PING_MS,
    on: {
      connected: onConnected,
      ping(received) {
        if (!received) pongWait = setTimeout(() => client.terminate(), PING_MS);
      },
      pong: () => clearTimeout(pongWait),
      closed: () => clearTimeout(pongWait),
    },
  });
  return client;
}

function throwIfLasting(failure: unknown): void {
  if (Array.isArray(failure)) {
    const error = fromApiError(failure[0] as ApiErrorBody);
    if (!["INTERNAL_SERVER_ERROR", "RATE_LIMITED"].includes(error.code)) throw error;
  } else if ((failure as { code?: unknown }).code === CloseCode.Forbidden) {
    throw new StillmeError("UNAUTHENTICATED", "The secret key is unknown or revoked.");
  }
}
