import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import { In } from "typeorm";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Audit } from "../audit/audit-log.js";
import type { Cipher } from "../crypto/cipher.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { EventRow, type EventType } from "../events/event.entity.js";
import { Event } from "../events/events.types.js";
import { ADDRESS_RULE, isPlainlyRefused } from "./addresses.js";
import { redeliver } from "./deliveries.js";
import { announceWebhooks } from "./dispatcher.js";
import { createEndpoint, deleteEndpoint, rotateSecret, updateEndpoint } from "./endpoints.js";
import { WebhookDeliveryRow, WebhookEndpointRow } from "./webhooks.entity.js";
import {
  CreateWebhookEndpointInput,
  DeliveriesArgs,
  UpdateWebhookEndpointInput,
  WebhookAttempt,
  WebhookDelivery,
  WebhookDeliveryConnection,
  WebhookEndpoint,
  WebhookEndpointConnection,
  WebhookSecret,
} from "./webhooks.types.js";

const webhookUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL such as https://bank.example/stillme" })
  .max(2_048, "must have at most 2048 characters")
  .transform((text) => new URL(text))
  .refine(({ username, password }) => !username && !password, "must hold no name or password");

const eventTypeList = z
  .array(z.custom<EventType>())
  .min(1, "must name a type, or be null for all")
  .transform((types) => [...new Set(types)])
  .nullish();

const overlap = z.number().min(0).max(168);

function parseUrl({ api }: RequestContext, text: string): string {
  const url = parseInput(webhookUrl, text, "url");
  if (!isPlainlyRefused(url, api.config.webhookNetworks)) return url.href;
  throw new ApiError("WEBHOOK_ADDRESS_REFUSED", `${ADDRESS_RULE}.`, { field: "url" });
}

async function change<Result>(
  context: RequestContext,
  work: (tx: TenantTransaction, cipher: Cipher) => Promise<Result>,
): Promise<Result> {
  const { api, actor } = context;
  const result = await context.inTenant(async (tx) => work(tx, await api.keyring.cipherOf(tx)));
  await announceWebhooks(api, actor.tenantId);
  return result;
}

async function findEvents({ manager }: TenantTransaction, cursors: string[]) {
  const events = await manager.findBy(EventRow, { cursor: In(cursors) });
  return events.map((event) => ({ ...event, id: event.cursor }));
}

@Resolver(() => WebhookEndpoint)
export class WebhookEndpointsResolver {
  @Allow("ADMIN")
  @Query(() => WebhookEndpointConnection, { description: "The tenant's endpoints, newest first." })
  webhookEndpoints(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, WebhookEndpointRow, page));
  }

  @Allow("ADMIN")
  @Query(() => WebhookEndpoint, { nullable: true, description: "One webhook endpoint." })
  webhookEndpoint(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The endpoint's id." }) id: string,
  ) {
    return context.inTenant((tx) => findById(tx, WebhookEndpointRow, id));
  }

  @Allow("ADMIN")
  @Audit("input")
  @Mutation(() => WebhookSecret, { description: "Posts the tenant's events from now on to a URL." })
  createWebhookEndpoint(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "Where, and which events." }) input: CreateWebhookEndpointInput,
  ) {
    const url = parseUrl(context, input.url);
    const eventTypes = parseInput(eventTypeList, input.eventTypes, "eventTypes") ?? null;
    return change(context, (tx, cipher) => createEndpoint(tx, cipher, { url, eventTypes }));
  }

  @Allow("ADMIN")
  @Audit("input")
  @Mutation(() => WebhookEndpoint, { description: "Changes, pauses or resumes an endpoint." })
  updateWebhookEndpoint(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "What to change." }) input: UpdateWebhookEndpointInput,
  ) {
    const url = input.url == null ? undefined : parseUrl(context, input.url);
    const eventTypes = parseInput(eventTypeList, input.eventTypes, "eventTypes");
    const changes = { url, eventTypes, active: input.active };
    // Resuming queues days of deliveries again.
    return change(context.withJobTimeout(), (tx) => updateEndpoint(tx, input.id, changes));
  }

  @Allow("ADMIN")
  @Audit("id", "overlapHours")
  @Mutation(() => WebhookSecret, { description: "Gives an endpoint a new signing secret." })
  rotateWebhookSecret(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The endpoint's id." }) id: string,
    @Arg("overlapHours", () => Int, {
      defaultValue: 24,
      description: "For how long the secret before signs too, at most 168. 0 if it has leaked.",
    })
    overlapHours: number,
  ) {
    const hours = parseInput(overlap, overlapHours, "overlapHours");
    return change(context, (tx, cipher) => rotateSecret(tx, cipher, id, hours));
  }

  @Allow("ADMIN")
  @Audit("id")
  @Mutation(() => ID, { description: "Deletes an endpoint and its deliveries, and gives its id." })
  deleteWebhookEndpoint(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The endpoint's id." }) id: string,
  ) {
    return change(context, (tx) => deleteEndpoint(tx, id));
  }

  @FieldResolver(() => WebhookDeliveryConnection, { description: "Its log, newest first." })
  deliveries(
    @Root() endpoint: WebhookEndpointRow,
    @Ctx() context: RequestContext,
    @Args(() => DeliveriesArgs) args: DeliveriesArgs,
  ) {
    const where = { endpointId: endpoint.id, ...(args.status && { status: args.status }) };
    return context.inTenant((tx) => newestFirst(tx.manager, WebhookDeliveryRow, args, where));
  }
}

@Resolver(() => WebhookDelivery)
export class WebhookDeliveriesResolver {
  @Allow("ADMIN")
  @Audit("id")
  @Mutation(() => WebhookDelivery, {
    description: "Sends a delivery again, under the same `webhook-id` and with fresh retries.",
  })
  redeliverWebhook(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The delivery's id." }) id: string,
  ) {
    return change(context, (tx) => redeliver(tx, id));
  }

  @FieldResolver(() => Event, {
    nullable: true,
    description: "What it tells of. Null if that was deleted just now.",
  })
  event(@Root() { eventCursor }: WebhookDeliveryRow, @Ctx() context: RequestContext) {
    return context.loadWith(findEvents, eventCursor);
  }

  @FieldResolver(() => [WebhookAttempt], { description: "The last 20 attempts, oldest first." })
  attempts(@Root() delivery: WebhookDeliveryRow): WebhookAttempt[] {
    return delivery.attempts.map((attempt) => ({ ...attempt, at: new Date(attempt.at) }));
  }
}
