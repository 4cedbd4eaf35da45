import type { SessionState } from "@stillme/ml/core";
import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type ReviewStatus = "OPEN" | "PASSED" | "OWNER" | "FRAUD";

/** A session that was challenged or locked. It has the session's id. */
@Entity("reviews")
export class ReviewRow extends TenantRecord {
  @Column("text") status!: ReviewStatus;
  /** The gravest that it reached, and the reasons then. */
  @Column("text") state!: SessionState;
  @Column("jsonb") reasons!: string[];
  /** Whether the models raised it, and no analyst or failed challenge. */
  @Column("boolean") bySamples!: boolean;
  @Timestamp() openedAt!: Date;
}
