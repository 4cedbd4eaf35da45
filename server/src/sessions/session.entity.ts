import type { AgeMemory, DecisionState, Trust } from "@stillme/ml/core";
import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type AgeFlag = "LIKELY_MINOR" | "LIKELY_ADULT" | "UNKNOWN";
export type SessionClock = "LIVE" | "SAMPLE";
export type SessionEnd = "BACKEND" | "IDLE" | "DEVICE_REVOKED" | "CONSENT_WITHDRAWN";

@Entity("sessions")
export class SessionRow extends TenantRecord {
  @Column("uuid") profileId!: string;
  /** The enrollment session for which this visit is vouched. */
  @Column("uuid", { nullable: true }) enrollmentId!: string | null;
  @Column("text") clock!: SessionClock;
  /** How far sample time has carried the session's clock ahead of the server's. */
  @Column("float8") skewMs!: number;
  /** The sample time received so far, over all streams. */
  @Column("float8") coveredMs!: number;
  /** Its times are on the session's clock. */
  @Column("jsonb") trust!: Trust;
  /** The detector of each shadow family. */
  @Column("jsonb") shadows!: Record<string, DecisionState>;
  /** Whether its samples are learned from while it is verified. */
  @Column("boolean") teaches!: boolean;
  @Column("text") ageFlag!: AgeFlag;
  @Column("jsonb", { nullable: true }) ageEvidence!: AgeMemory | null;
  @OptionalTimestamp() markedAsFraudAt!: Date | null;
  @Timestamp() startedAt!: Date;
  @Timestamp() lastSeenAt!: Date;
  @OptionalTimestamp() endedAt!: Date | null;
  @Column("text", { nullable: true }) endReason!: SessionEnd | null;
}
