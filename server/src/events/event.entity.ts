import type { SessionState } from "@stillme/ml/core";
import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantScoped, Timestamp } from "../database/tenant-transaction.js";
import type { AgeFlag } from "../sessions/session.entity.js";

export type EventType =
  | "STATE_CHANGED"
  | "CHALLENGE_PASSED"
  | "CHALLENGE_FAILED"
  | "SESSION_ENDED"
  | "NEW_DEVICE"
  | "DEVICE_REVOKED"
  | "CONSENT_GIVEN"
  | "CONSENT_WITHDRAWN"
  | "ENROLLMENT_OPENED"
  | "ENROLLMENT_ENDED"
  | "MODEL_ACTIVATED"
  | "PROFILE_RESET"
  | "MARKED_AS_FRAUD"
  | "MARKED_AS_OWNER"
  | "LOCKED_IN_REVIEW"
  | "UNLOCKED_IN_REVIEW"
  | "WEIGHTS_HELD"
  | "WEIGHTS_AGREED"
  | "AGE_FLAG_CHANGED";

@Entity("events")
export class EventRow extends TenantScoped {
  @PrimaryColumn("bigint") cursor!: string;
  @Column("text") type!: EventType;
  @Column("uuid", { nullable: true }) userId!: string | null;
  @Column("uuid", { nullable: true }) deviceId!: string | null;
  @Column("uuid", { nullable: true }) sessionId!: string | null;
  @Column("text", { nullable: true }) state!: SessionState | null;
  @Column("text", { nullable: true }) previousState!: SessionState | null;
  @Column("jsonb", { nullable: true }) reasons!: string[] | null;
  @Column("boolean") monitored!: boolean;
  @Column("text", { nullable: true }) ageFlag!: AgeFlag | null;
  /** The key whose call caused it. */
  @Column("uuid", { nullable: true }) secretKeyId!: string | null;
  @Timestamp() occurredAt!: Date;
}

export type NewEvent = Pick<EventRow, "type"> &
  Partial<Omit<EventRow, "tenantId" | "cursor" | "occurredAt">> & {
    /** What raised a doubt in this very session, for the review queue. It is not stored here. */
    origin?: "samples" | "report";
  };

@Entity("event_counters")
export class EventCounterRow extends TenantScoped {
  @Column("bigint") lastCursor!: string;
}
