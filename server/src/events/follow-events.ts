import { requireStillAdmitted } from "../api/admission.js";
import type { Actor } from "../api/authenticate.js";
import { topicOf } from "../database/wakeups.js";
import { MAX_PAGE_SIZE } from "../limits.js";
import type { Services } from "../services.js";
import { isDoubt } from "../sessions/reasons.js";
import type { EventRow } from "./event.entity.js";
import { readEvents } from "./event-log.js";

/** Gives the log after a cursor, and then each new event: once, and in order. */
export async function* followEvents(
  { database, wakeups }: Services,
  actor: Actor,
  { after, matches }: { after: string; matches(event: EventRow): boolean },
  signal: AbortSignal,
): AsyncGenerator<EventRow> {
  const { tenantId } = actor;
  const waitForEvents = wakeups.listen([topicOf.tenant(tenantId)], signal);
  let cursor = after;
  while (!signal.aborted) {
    const events = await database.inTenant(tenantId, async (tx) => {
      await requireStillAdmitted(tx, actor);
      return readEvents(tx, cursor, MAX_PAGE_SIZE);
    });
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
