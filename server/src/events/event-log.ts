import { MoreThan } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { trackReviews } from "../review/track-reviews.js";
import { EventCounterRow, EventRow, type NewEvent } from "./event.entity.js";

/**
 * The last step of a transaction. The counter's row stays locked until the commit, so cursors are
 * in commit order, and a reader never skips an event that commits late.
 */
export async function appendEvents(tx: TenantTransaction, events: NewEvent[]): Promise<void> {
  if (events.length === 0) return;
  await trackReviews(tx, events);
  await tx.query(
    `WITH counter AS (
       UPDATE event_counters SET last_cursor = last_cursor + $2 RETURNING tenant_id, last_cursor)
     INSERT INTO events (tenant_id, cursor, type, user_id, device_id, session_id, state,
       previous_state, reasons, monitored, age_flag, secret_key_id, occurred_at)
     SELECT tenant_id, last_cursor - $2 + place, e->>'type', (e->>'userId')::uuid,
       (e->>'deviceId')::uuid, (e->>'sessionId')::uuid, e->>'state', e->>'previousState',
       e->'reasons', e->'monitored' IS NOT DISTINCT FROM 'true', e->>'ageFlag',
       (e->>'secretKeyId')::uuid, $3
     FROM counter, jsonb_array_elements($1) WITH ORDINALITY AS given (e, place)`,
    [JSON.stringify(events), events.length, tx.now],
  );
}

export async function readLastCursor({ manager, tenantId }: TenantTransaction): Promise<string> {
  return (await manager.findOneByOrFail(EventCounterRow, { tenantId })).lastCursor;
}

/** Checks a caller's cursor. Without one, reading starts at the end of the log. */
export async function startingCursor(
  tx: TenantTransaction,
  after?: string | null,
): Promise<string> {
  const last = await readLastCursor(tx);
  if (after == null) return last;
  if (/^\d{1,18}$/.test(after) && BigInt(after) <= BigInt(last)) return after;
  const message = "after is not a cursor of this tenant's events.";
  throw new ApiError("BAD_CURSOR", message, { field: "after" });
}

export function readEvents(
  tx: TenantTransaction,
  after: string,
  take: number,
): Promise<EventRow[]> {
  return tx.manager.find(EventRow, {
    where: { cursor: MoreThan(after) },
    order: { cursor: "ASC" },
    take,
  });
}
