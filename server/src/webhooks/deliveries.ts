import { In, IsNull, Not } from "typeorm";
import { v7 as newId } from "uuid";
import type { Keyring } from "../crypto/keyring.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { DeviceRow } from "../devices/device.entity.js";
import { ApiError } from "../errors.js";
import { EventRow } from "../events/event.entity.js";
import { readLastCursor } from "../events/event-log.js";
import { UserRow } from "../users/user.entity.js";
import { composeMessage, type NamedEvent } from "./message.js";
import { ATTEMPT_TIMEOUT_MS, type Message } from "./sender.js";
import {
  type Attempt,
  type DeliveryStatus,
  WebhookDeliveryRow,
  WebhookEndpointRow,
} from "./webhooks.entity.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** The specification's schedule. */
const RETRY_DELAYS_MS = [
  5_000,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];
const JITTER = 0.1;
const GIVE_UP_AFTER_MS = 5 * 24 * HOUR_MS;
const LEASE_MS = 4 * ATTEMPT_TIMEOUT_MS;
const EVENTS_AT_ONCE = 500;
const ATTEMPTS_AT_ONCE = 16;
const ATTEMPTS_KEPT = 20;
const GONE = 410;

export interface Claim {
  id: string;
  leasedUntil: Date;
  message: Message;
}

/** Null once the endpoint is deleted or not active. `dueAt` is when to look again. */
export async function claimDeliveries(
  tx: TenantTransaction,
  keyring: Keyring,
  endpointId: string,
): Promise<{ claims: Claim[]; dueAt: Date | null } | null> {
  // Replicas take turns at this row, so no event is queued or claimed twice.
  const endpoint = await lockEndpoint(tx, endpointId);
  if (endpoint?.status !== "ACTIVE") return null;
  await queueNewEvents(tx, endpoint);

  const pending = await tx.manager.find(WebhookDeliveryRow, {
    where: { endpointId, nextAttemptAt: Not(IsNull()) },
    order: { nextAttemptAt: "ASC", id: "ASC" },
    take: ATTEMPTS_AT_ONCE,
  });
  const due = pending.filter(({ nextAttemptAt }) => nextAttemptAt && nextAttemptAt <= tx.now);
  if (due.length === 0) return { claims: [], dueAt: pending[0]?.nextAttemptAt ?? null };

  const leasedUntil = new Date(tx.now.getTime() + LEASE_MS);
  const ids = due.map(({ id }) => id);
  await tx.manager.update(WebhookDeliveryRow, { id: In(ids) }, { nextAttemptAt: leasedUntil });
  const events = await readNamedEvents(tx, due);
  const signing = { endpoint, cipher: await keyring.cipherOf(tx), now: tx.now };
  const claims = due.flatMap(({ id, eventCursor }) => {
    const event = events.find(({ cursor }) => cursor === eventCursor);
    return event ? [{ id, leasedUntil, message: composeMessage(id, event, signing) }] : [];
  });
  return { claims, dueAt: tx.now };
}

/** Logs what came of claims. One without an attempt was cut short, and is due again at once. */
export async function recordAttempts(
  tx: TenantTransaction,
  endpointId: string,
  outcomes: (Claim & { attempt: Attempt | null })[],
): Promise<void> {
  const endpoint = await lockEndpoint(tx, endpointId);
  if (!endpoint) return;
  const id = In(outcomes.map((outcome) => outcome.id));
  for (const delivery of await tx.manager.findBy(WebhookDeliveryRow, { id })) {
    const { attempt, leasedUntil } = outcomes.find((outcome) => outcome.id === delivery.id) ?? {};
    const attempts = [...delivery.attempts, ...(attempt ? [attempt] : [])].slice(-ATTEMPTS_KEPT);
    // Otherwise a redelivery or another process has set its course since.
    const stillOurs = delivery.nextAttemptAt?.getTime() === leasedUntil?.getTime();
    const course = stillOurs ? courseAfter(delivery, attempt, tx.now) : {};
    await tx.manager.update(WebhookDeliveryRow, { id: delivery.id }, { attempts, ...course });
  }
  const made = outcomes.filter(({ message }) => message.url === endpoint.url);
  await judgeEndpoint(
    tx,
    endpoint,
    made.flatMap(({ attempt }) => attempt ?? []),
  );
}

/** Sends it again under the same id, with a fresh schedule of retries. */
export async function redeliver(tx: TenantTransaction, id: string): Promise<WebhookDeliveryRow> {
  const delivery = await findById(tx, WebhookDeliveryRow, id);
  if (!delivery) {
    throw new ApiError("WEBHOOK_DELIVERY_NOT_FOUND", "There is no delivery with this id.");
  }
  await lockEndpoint(tx, delivery.endpointId);
  const due = dueAfresh(tx);
  await tx.manager.update(WebhookDeliveryRow, { id }, due);
  return { ...delivery, ...due };
}

/** The same for all that a locked endpoint has not taken, since retries run out before it is given up. */
export async function redeliverMissed(tx: TenantTransaction, endpointId: string): Promise<void> {
  const missed = { endpointId, status: Not<DeliveryStatus>("DELIVERED") };
  await tx.manager.update(WebhookDeliveryRow, missed, dueAfresh(tx));
}

function dueAfresh({ now }: TenantTransaction) {
  return { status: "PENDING", failures: 0, nextAttemptAt: now } as const;
}

export function lockEndpoint(tx: TenantTransaction, id: string) {
  return tx.manager.findOne(WebhookEndpointRow, {
    where: { id },
    lock: { mode: "for_no_key_update" },
  });
}

async function queueNewEvents(tx: TenantTransaction, endpoint: WebhookEndpointRow): Promise<void> {
  const last = await readLastCursor(tx);
  if (last === endpoint.cursor) return;
  // The lock keeps an erasure from deleting an event between here and the insert.
  const events = await tx.query<{ cursor: string }>(
    `SELECT cursor FROM events WHERE cursor > $1 AND cursor <= $2
       AND ($3::text[] IS NULL OR type = ANY($3)) ORDER BY cursor LIMIT $4 FOR KEY SHARE`,
    [endpoint.cursor, last, endpoint.eventTypes, EVENTS_AT_ONCE],
  );
  await tx.query(
    `INSERT INTO webhook_deliveries
       (tenant_id, id, endpoint_id, event_cursor, status, failures, attempts, next_attempt_at, created_at)
     SELECT $1, id, $2, cursor, 'PENDING', 0, '[]', $3, $3
     FROM unnest($4::uuid[], $5::bigint[]) AS given (id, cursor)`,
    [tx.tenantId, endpoint.id, tx.now, events.map(() => newId()), events.map((e) => e.cursor)],
  );
  const cursor = events[EVENTS_AT_ONCE - 1]?.cursor ?? last;
  await tx.manager.update(WebhookEndpointRow, { id: endpoint.id }, { cursor });
}

async function readNamedEvents(
  { manager }: TenantTransaction,
  deliveries: WebhookDeliveryRow[],
): Promise<NamedEvent[]> {
  const cursor = In(deliveries.map(({ eventCursor }) => eventCursor));
  const events = await manager.findBy(EventRow, { cursor });
  const users = await manager.findBy(UserRow, { id: In(events.flatMap((e) => e.userId ?? [])) });
  const devices = await manager.findBy(DeviceRow, {
    id: In(events.flatMap((e) => e.deviceId ?? [])),
  });
  return events.map((event) => ({
    ...event,
    user: users.find(({ id }) => id === event.userId)?.externalId ?? null,
    device: devices.find(({ id }) => id === event.deviceId)?.externalId ?? null,
  }));
}

function courseAfter(
  { failures }: WebhookDeliveryRow,
  attempt: Attempt | null | undefined,
  now: Date,
): Partial<WebhookDeliveryRow> {
  if (!attempt) return { nextAttemptAt: now };
  if (!attempt.error) return { status: "DELIVERED", nextAttemptAt: null };
  const delay = RETRY_DELAYS_MS[failures];
  if (delay === undefined) return { status: "FAILED", nextAttemptAt: null };
  const nextAttemptAt = new Date(now.getTime() + delay * (1 + JITTER * Math.random()));
  return { failures: failures + 1, nextAttemptAt };
}

async function judgeEndpoint(
  tx: TenantTransaction,
  endpoint: WebhookEndpointRow,
  attempts: Attempt[],
): Promise<void> {
  if (attempts.length === 0) return;
  const failing = attempts.every(({ error }) => error);
  const failingSince = failing ? (endpoint.failingSince ?? tx.now) : null;
  const hopeless =
    attempts.some(({ responseStatus }) => responseStatus === GONE) ||
    (failingSince && tx.now.getTime() - failingSince.getTime() >= GIVE_UP_AFTER_MS);
  const status = hopeless ? "GIVEN_UP" : endpoint.status;
  await tx.manager.update(WebhookEndpointRow, { id: endpoint.id }, { failingSince, status });
}
