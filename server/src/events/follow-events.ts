import { requireStillAdmitted } from "../api/admission.js";
import type { Actor } from "../api/authenticate.js";
import { sharedRead } from "../database/shared-reads.js";
import { topicOf } from "../database/wakeups.js";
import { ApiError } from "../errors.js";
import { MAX_PAGE_SIZE } from "../limits.js";
import type { Services } from "../services.js";
import { isDoubt } from "../sessions/reasons.js";
import type { EventRow } from "./event.entity.js";
import { readEvents } from "./event-log.js";

type Place = { tenantId: string; actor: Actor; cursor: string };

/** Most subscribers have the same key and stand at the same cursor, so each of those is read once. */
const readPage = sharedRead(async (tx, places: Place[]) => {
  const refusals = new Map<string, ApiError | undefined>();
  const pages = new Map<string, EventRow[]>();
  for (const { actor, cursor } of places) {
    const who = JSON.stringify(actor);
    if (!refusals.has(who))
      refusals.set(who, await requireStillAdmitted(tx, actor).then(() => undefined, asRefusal));
    if (!pages.has(cursor)) pages.set(cursor, await readEvents(tx, cursor, MAX_PAGE_SIZE));
  }
  return places.map(
    ({ actor, cursor }) => refusals.get(JSON.stringify(actor)) ?? pages.get(cursor) ?? [],
  );
});

function asRefusal(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  throw error;
}

/** Gives the log after a cursor, and then each new event: once, and in order. */
export async function* followEvents(
  services: Services,
  actor: Actor,
  { after, matches }: { after: string; matches(event: EventRow): boolean },
  signal: AbortSignal,
): AsyncGenerator<EventRow> {
  const { tenantId } = actor;
  const waitForEvents = services.wakeups.listen([topicOf.tenant(tenantId)], signal);
  let cursor = after;
  while (!signal.aborted) {
    const events = (await readPage(services, { tenantId, actor, cursor }, signal)) ?? [];
    for (const event of events) {
      cursor = event.cursor;
      if (matches(event)) yield event;
    }
    if (events.length < MAX_PAGE_SIZE) await waitForEvents();
  }
}

/** Whether the event opens doubt, deepens it or clears it, in a way that the app is to act on. */
export function concernsDoubt({ state, previousState, monitored }: EventRow): boolean {
  return !monitored && [state, previousState].some(isDoubt);
}
