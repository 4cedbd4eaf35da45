import type { SessionState } from "@stillme/ml/core";
import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type ActionDecision = "PROCEED" | "STEP_UP";

@Entity("assessments")
export class AssessmentRow extends TenantRecord {
  @Column("uuid") sessionId!: string;
  @Column("text") action!: string;
  @Column("text", { nullable: true }) reference!: string | null;
  @Column("text") decision!: ActionDecision;
  @Column("text") recordedDecision!: ActionDecision;
  @Column("text") state!: SessionState;
  @Column("boolean") verified!: boolean;
  @Column("float8", { nullable: true }) risk!: number | null;
  @Column("jsonb") reasons!: string[];
  @Timestamp() assessedAt!: Date;
}
