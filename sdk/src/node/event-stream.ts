import type { Api } from "@stillme/schema";
import WebSocket from "ws";
import { mayPass } from "../core/errors.js";
import type { Endpoint } from "../core/request.js";
import { subscribe } from "../core/subscription.js";

export type StillmeEvent = Omit<Api.Event, "user" | "device"> & {
  user: Pick<Api.User, "id"> | null;
  device: Pick<Api.Device, "id"> | null;
};

const EVENT_FIELDS = `cursor type sessionId state previousState reasons monitored ageFlag
  secretKeyId occurredAt user { id } device { id }`;

/** Gives each event after a cursor once and in order, across reconnects, until `signal` aborts. */
export async function* streamEvents(
  endpoint: Endpoint,
  field: "lockEvents" | "allEvents",
  { after, signal }: { after: string; signal?: AbortSignal },
): AsyncGenerator<StillmeEvent> {
  let cursor = after;
  const events = subscribe<StillmeEvent>({
    endpoint,
    query: `subscription ($after: String) { value: ${field}(after: $after) { ${EVENT_FIELDS} } }`,
    variables: () => ({ after: cursor }),
    webSocketImpl: WebSocket,
    signal,
    onBreak(error) {
      if (error && !mayPass(error)) throw error;
    },
  });
  for await (const event of events) {
    cursor = event.cursor;
    yield event;
  }
}
