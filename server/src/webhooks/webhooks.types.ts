import { ArgsType, Field, ID, InputType, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf, PageArgs } from "../api/paging.js";
import type { EventType } from "../events/event.entity.js";
import { EventTypeEnum } from "../events/events.types.js";
import type { DeliveryStatus, EndpointStatus } from "./webhooks.entity.js";

const EndpointStatusEnum = defineEnum<EndpointStatus>(
  "WebhookEndpointStatus",
  "Whether events are sent. One that becomes active again gets what it missed.",
  {
    ACTIVE: "Events are sent.",
    PAUSED: "The tenant paused it.",
    GIVEN_UP: "The receiver answered 410, or has failed for 5 days.",
  },
);

const DeliveryStatusEnum = defineEnum<DeliveryStatus>(
  "WebhookDeliveryStatus",
  "How far a delivery has come.",
  {
    PENDING: "It waits for its first attempt, or for a retry.",
    DELIVERED: "The receiver answered with a 2xx status.",
    FAILED: "Its retries are used up.",
  },
);

@ObjectType({ description: "A URL to which the tenant's events are posted." })
export class WebhookEndpoint {
  @Field(() => ID, { description: "Our id for the endpoint." })
  id!: string;

  @Field(() => String, { description: "Where events are posted." })
  url!: string;

  @Field(() => [EventTypeEnum], { nullable: true, description: "What it gets. Null for all." })
  eventTypes!: EventType[] | null;

  @Field(() => EndpointStatusEnum, { description: "Whether events are sent." })
  status!: EndpointStatus;

  @Field(() => Date, { nullable: true, description: "Since when every attempt has failed." })
  failingSince!: Date | null;

  @Field(() => Date, {
    nullable: true,
    description: "After a rotation, until when the secret before signs too.",
  })
  previousSecretUntil!: Date | null;

  @Field(() => Date, { description: "When it was created." })
  createdAt!: Date;
}

export const WebhookEndpointConnection = connectionOf(WebhookEndpoint);

@ObjectType({ description: "An endpoint with its new signing secret." })
export class WebhookSecret {
  @Field(() => WebhookEndpoint, { description: "The endpoint." })
  endpoint!: WebhookEndpoint;

  @Field(() => String, { description: "`whsec_…`, for a Standard Webhooks library. Shown once." })
  secret!: string;
}

@ObjectType({ description: "One request to an endpoint." })
export class WebhookAttempt {
  @Field(() => Date, { description: "When it began." })
  at!: Date;

  @Field(() => Int, { description: "How long it took." })
  durationMs!: number;

  @Field(() => Int, { nullable: true, description: "The HTTP status. Null without an answer." })
  responseStatus!: number | null;

  @Field(() => String, { nullable: true, description: "Why it failed, if it did." })
  error!: string | null;
}

@ObjectType({ description: "One event on its way to one endpoint." })
export class WebhookDelivery {
  @Field(() => ID, { description: "The `webhook-id` header of each of its attempts." })
  id!: string;

  @Field(() => DeliveryStatusEnum, { description: "How far it has come." })
  status!: DeliveryStatus;

  @Field(() => Date, { nullable: true, description: "When it is next tried, while it is pending." })
  nextAttemptAt!: Date | null;

  @Field(() => Date, { description: "When it was queued." })
  createdAt!: Date;
}

export const WebhookDeliveryConnection = connectionOf(WebhookDelivery);

@ArgsType()
export class DeliveriesArgs extends PageArgs {
  @Field(() => DeliveryStatusEnum, { nullable: true, description: "Only those with this status." })
  status?: DeliveryStatus | null;
}

@InputType({ description: "A new webhook endpoint." })
export class CreateWebhookEndpointInput {
  @Field(() => String, { description: "An https URL on a public address." })
  url!: string;

  @Field(() => [EventTypeEnum], { nullable: true, description: "What it gets. Left out, all." })
  eventTypes?: EventType[] | null;
}

@InputType({ description: "Changes to a webhook endpoint. What is left out stays." })
export class UpdateWebhookEndpointInput {
  @Field(() => ID, { description: "The endpoint's id." })
  id!: string;

  @Field(() => String, { nullable: true, description: "Where events go, pending ones too." })
  url?: string | null;

  @Field(() => [EventTypeEnum], { nullable: true, description: "What it gets. Null for all." })
  eventTypes?: EventType[] | null;

  @Field(() => Boolean, { nullable: true, description: "False pauses it, and true resumes it." })
  active?: boolean | null;
}
