import { Column, Entity, PrimaryColumn } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";
import type { Amounts, Progress } from "./progress.js";

export type EnrollmentEnd = "BACKEND" | "VISITS" | "TIME" | "RESET";

@Entity("enrollment_sessions")
export class EnrollmentRow extends TenantRecord {
  @Column("uuid") profileId!: string;
  @Column("int") visits!: number;
  @Column("jsonb") progress!: Progress;
  @Timestamp() openedAt!: Date;
  /** When its profile was reset, which lets the profile enroll again. */
  @OptionalTimestamp() resetAt!: Date | null;
  @OptionalTimestamp() endedAt!: Date | null;
  @Column("text", { nullable: true }) endReason!: EnrollmentEnd | null;
}

export type SampleOrigin = "ENROLLMENT" | "BEFORE_CHALLENGE" | "AFTER_CHALLENGE";

/** One packed batch that is known to be the owner's. Every model derives from these. */
@Entity("vouched_samples")
export class VouchedSampleRow extends TenantRecord {
  @PrimaryColumn("uuid") profileId!: string;
  @Column("uuid") sessionId!: string;
  @Column("text") stream!: string;
  @Column("int") run!: number;
  @Column("int") sequence!: number;
  @Column("text") origin!: SampleOrigin;
  /** Set while it is held back from training. */
  @OptionalTimestamp() heldUntil!: Date | null;
  /** What it added to its enrollment's progress. */
  @Column("jsonb") collected!: Amounts;
  @Column("bytea") sealedSamples!: Buffer;
}
