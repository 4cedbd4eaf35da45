import type { Feature, SessionState } from "@stillme/ml/core";
import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantScoped, Timestamp } from "../database/tenant-transaction.js";
import type { BatchTiming } from "../networks/waiting-evidence.js";
import type { StreamPosition } from "./timeline.js";

export interface BatchAnswer {
  state: SessionState;
  verifiedUntil: number | null;
  /** The features that the phone need not sample. */
  unused: Feature[];
}

/** The receipt of a batch. It outlives the samples, for as long as the batch could come again. */
@Entity("batches")
export class BatchRow extends TenantScoped {
  @PrimaryColumn("uuid") sessionId!: string;
  @PrimaryColumn("text") stream!: string;
  @PrimaryColumn("int") sequence!: number;
  @Column("int") run!: number;
  /** When its samples end, on the session's clock. Null if they are late, copied or none. */
  @Column("float8", { nullable: true }) sessionTime!: number | null;
  @Column("bytea") digest!: Buffer;
  @Column("jsonb") answer!: BatchAnswer;
  /** Set while it waits for a worker to score it with networks. */
  @Column("jsonb", { nullable: true }) unscored!: BatchTiming | null;
  @Column("bytea", { nullable: true }) sealedSamples!: Buffer | null;
  @Timestamp() receivedAt!: Date;
}

/** One tab or run of the app within a session, with the samples of its unfinished window. */
@Entity("streams")
export class StreamRow extends TenantScoped {
  @PrimaryColumn("uuid") sessionId!: string;
  @PrimaryColumn("text") name!: string;
  @Column("jsonb") position!: StreamPosition;
  @Column("bytea") sealedTail!: Buffer;
}
