import { createHmac } from "node:crypto";
import type { Cipher } from "../crypto/cipher.js";
import { placeOf } from "../crypto/places.js";
import type { EventRow } from "../events/event.entity.js";
import type { Message } from "./sender.js";
import type { WebhookEndpointRow } from "./webhooks.entity.js";

const PAYLOAD_VERSION = 1;

/** An event, with the tenant's own ids for its user and device. */
export type NamedEvent = EventRow & { user: string | null; device: string | null };

/** The request of one attempt, by the Standard Webhooks specification. */
export function composeMessage(
  id: string,
  event: NamedEvent,
  { endpoint, cipher, now }: { endpoint: WebhookEndpointRow; cipher: Cipher; now: Date },
): Message {
  const body = JSON.stringify(payloadOf(event));
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const { sealedSecret, sealedPreviousSecret, previousSecretUntil } = endpoint;
  const inRotation = sealedPreviousSecret && previousSecretUntil && previousSecretUntil > now;
  const signatures = [sealedSecret, ...(inRotation ? [sealedPreviousSecret] : [])].map((sealed) => {
    const key = cipher.open(sealed, placeOf.webhookSecret(endpoint.id));
    return `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`;
  });
  const headers = {
    "content-type": "application/json",
    "user-agent": "Stillme",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.join(" "),
  };
  return { url: endpoint.url, headers, body };
}

function payloadOf(event: NamedEvent) {
  const { tenantId, cursor, user, device, sessionId } = event;
  const { state, previousState, reasons, monitored, ageFlag } = event;
  return {
    version: PAYLOAD_VERSION,
    type: event.type,
    timestamp: event.occurredAt,
    data: {
      tenantId,
      cursor,
      user,
      device,
      sessionId,
      state,
      previousState,
      reasons,
      monitored,
      ageFlag,
    },
  };
}
