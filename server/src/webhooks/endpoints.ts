import { randomBytes } from "node:crypto";
import { v7 as newId } from "uuid";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { readLastCursor } from "../events/event-log.js";
import { lockEndpoint, redeliverMissed } from "./deliveries.js";
import { WebhookEndpointRow } from "./webhooks.entity.js";

const MAX_ENDPOINTS = 10;
const SECRET_BYTES = 32;

type Target = Pick<WebhookEndpointRow, "url" | "eventTypes">;

export interface EndpointWithSecret {
  endpoint: WebhookEndpointRow;
  secret: string;
}

/** It gets the events from now on. */
export async function createEndpoint(
  tx: TenantTransaction,
  cipher: Cipher,
  target: Target,
): Promise<EndpointWithSecret> {
  // Locked, so that calls made at once cannot pass the limit together.
  await tx.query("SELECT FROM tenant_settings FOR NO KEY UPDATE");
  if ((await tx.manager.count(WebhookEndpointRow)) >= MAX_ENDPOINTS) {
    const message = `A tenant may have ${MAX_ENDPOINTS} webhook endpoints. Delete one first.`;
    throw new ApiError("TOO_MANY_WEBHOOK_ENDPOINTS", message, { limit: MAX_ENDPOINTS });
  }
  const id = newId();
  const { secret, sealedSecret } = newSecret(cipher, id);
  const endpoint: WebhookEndpointRow = {
    tenantId: tx.tenantId,
    id,
    ...target,
    status: "ACTIVE",
    cursor: await readLastCursor(tx),
    sealedSecret,
    sealedPreviousSecret: null,
    previousSecretUntil: null,
    failingSince: null,
    createdAt: tx.now,
  };
  await tx.manager.insert(WebhookEndpointRow, endpoint);
  return { endpoint, secret };
}

export async function updateEndpoint(
  tx: TenantTransaction,
  id: string,
  { active, ...target }: Partial<Target> & { active?: boolean | null },
): Promise<WebhookEndpointRow> {
  const endpoint = await requireEndpoint(tx, id);
  const { url = endpoint.url, eventTypes = endpoint.eventTypes } = target;
  const status = active == null ? endpoint.status : active ? "ACTIVE" : "PAUSED";
  const startsAfresh = url !== endpoint.url || status !== endpoint.status;
  const failingSince = startsAfresh ? null : endpoint.failingSince;
  if (status === "ACTIVE" && endpoint.status !== "ACTIVE") await redeliverMissed(tx, endpoint.id);
  return save(tx, endpoint, { url, eventTypes, status, failingSince });
}

/** Until the overlap ends, deliveries are signed with the secret before too. */
export async function rotateSecret(
  tx: TenantTransaction,
  cipher: Cipher,
  id: string,
  overlapHours: number,
): Promise<EndpointWithSecret> {
  const before = await requireEndpoint(tx, id);
  const { secret, sealedSecret } = newSecret(cipher, before.id);
  const overlaps = overlapHours > 0;
  const endpoint = await save(tx, before, {
    sealedSecret,
    sealedPreviousSecret: overlaps ? before.sealedSecret : null,
    previousSecretUntil: overlaps ? new Date(tx.now.getTime() + overlapHours * 3_600_000) : null,
  });
  return { endpoint, secret };
}

export async function deleteEndpoint(tx: TenantTransaction, id: string): Promise<string> {
  await requireEndpoint(tx, id);
  await tx.manager.delete(WebhookEndpointRow, { id });
  return id;
}

async function requireEndpoint(tx: TenantTransaction, id: string): Promise<WebhookEndpointRow> {
  const endpoint = (await findById(tx, WebhookEndpointRow, id)) && (await lockEndpoint(tx, id));
  if (endpoint) return endpoint;
  throw new ApiError("WEBHOOK_ENDPOINT_NOT_FOUND", "There is no webhook endpoint with this id.");
}

async function save(
  tx: TenantTransaction,
  endpoint: WebhookEndpointRow,
  changes: Partial<WebhookEndpointRow>,
): Promise<WebhookEndpointRow> {
  await tx.manager.update(WebhookEndpointRow, { id: endpoint.id }, changes);
  return { ...endpoint, ...changes };
}

function newSecret(cipher: Cipher, endpointId: string) {
  const key = randomBytes(SECRET_BYTES);
  return {
    secret: `whsec_${key.toString("base64")}`,
    sealedSecret: cipher.seal(key, placeOf.webhookSecret(endpointId)),
  };
}
