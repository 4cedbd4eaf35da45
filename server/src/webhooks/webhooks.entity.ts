import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";
import type { EventType } from "../events/event.entity.js";

export type EndpointStatus = "ACTIVE" | "PAUSED" | "GIVEN_UP";
export type DeliveryStatus = "PENDING" | "DELIVERED" | "FAILED";

@Entity("webhook_endpoints")
export class WebhookEndpointRow extends TenantRecord {
  @Column("text") url!: string;
  /** Null for every type. */
  @Column("text", { array: true, nullable: true }) eventTypes!: EventType[] | null;
  @Column("text") status!: EndpointStatus;
  /** The events up to here have their deliveries. */
  @Column("bigint") cursor!: string;
  @Column("bytea") sealedSecret!: Buffer;
  @Column("bytea", { nullable: true }) sealedPreviousSecret!: Buffer | null;
  @OptionalTimestamp() previousSecretUntil!: Date | null;
  @OptionalTimestamp() failingSince!: Date | null;
  @Timestamp() createdAt!: Date;
}

export interface Attempt {
  at: number;
  durationMs: number;
  responseStatus: number | null;
  /** Null if the receiver took it. */
  error: string | null;
}

/** It holds no body: that is made from the event at each attempt. */
@Entity("webhook_deliveries")
export class WebhookDeliveryRow extends TenantRecord {
  @Column("uuid") endpointId!: string;
  @Column("bigint") eventCursor!: string;
  @Column("text") status!: DeliveryStatus;
  /** Its place in the schedule of retries. */
  @Column("int") failures!: number;
  @Column("jsonb") attempts!: Attempt[];
  /** While an attempt runs, the time at which another process takes it over. */
  @OptionalTimestamp() nextAttemptAt!: Date | null;
  @Timestamp() createdAt!: Date;
}
