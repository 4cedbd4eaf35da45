import type { Evidence } from "@stillme/ml/core";
import { Column, Entity, PrimaryColumn } from "typeorm";
import {
  OptionalTimestamp,
  TenantRecord,
  TenantScoped,
  Timestamp,
} from "../database/tenant-transaction.js";

export type JobStatus = "QUEUED" | "RUNNING" | "DONE" | "FAILED" | "CANCELED";

/** The training of one profile's networks in one family, which can take minutes. */
@Entity("training_jobs")
export class TrainingJobRow extends TenantRecord {
  @Column("uuid") profileId!: string;
  @Column("text") family!: string;
  @Column("text") status!: JobStatus;
  @Column("int") attempts!: number;
  @Column("float8") progress!: number;
  @Column("text", { nullable: true }) backend!: string | null;
  @Column("text", { nullable: true }) error!: string | null;
  @Timestamp() createdAt!: Date;
  /** A running job whose worker has gone quiet is queued again. */
  @OptionalTimestamp() heardAt!: Date | null;
}

/** A family's unfinished window in one stream. */
@Entity("network_tails")
export class NetworkTailRow extends TenantScoped {
  @PrimaryColumn("uuid") sessionId!: string;
  @PrimaryColumn("text") stream!: string;
  @PrimaryColumn("text") family!: string;
  @Column("bytea") sealedTail!: Buffer;
}

/** What a worker made of some batches. The profile's next step uses it once, and deletes it. */
@Entity("worker_evidence")
export class WorkerEvidenceRow extends TenantRecord {
  @PrimaryColumn("uuid") profileId!: string;
  @Column("uuid") sessionId!: string;
  @Column("text") family!: string;
  @Column("jsonb") evidence!: Evidence[];
  /** Where the batches end, on the session's clock. */
  @Column("float8") coveredUntil!: number;
  @Column("jsonb") modelVersionIds!: string[];
}
