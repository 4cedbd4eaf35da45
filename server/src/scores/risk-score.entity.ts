import type { Score, SessionState } from "@stillme/ml/core";
import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";

@Entity("risk_scores")
export class RiskScoreRow extends TenantRecord {
  @PrimaryColumn("uuid") sessionId!: string;
  @Column("float8") risk!: number;
  @Column("text") state!: SessionState;
  @Column("jsonb") parts!: Score["parts"];
  @Column("jsonb") reasons!: string[];
  @Column("jsonb") modelVersionIds!: string[];
  @Timestamp() scoredAt!: Date;
}
