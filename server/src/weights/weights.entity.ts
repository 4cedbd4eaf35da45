import type { Weights } from "@stillme/ml/core";
import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantRecord, TenantScoped, Timestamp } from "../database/tenant-transaction.js";

export type WeightCause =
  "MEASURED" | "PASSED_CHALLENGE" | "FAILED_CHALLENGE" | "RANKED" | "AGREED";

@Entity("feature_weights")
export class FeatureWeightsRow extends TenantScoped {
  @PrimaryColumn("uuid") userId!: string;
  /** Rises with each change, so that a user agrees to what they were shown. */
  @Column("int") revision!: number;
  @Column("jsonb") weights!: Weights;
  @Column("bytea", { nullable: true }) pinHash!: Buffer | null;
  @Column("int") pinAttempts!: number;
}

@Entity("weight_changes")
export class WeightChangeRow extends TenantRecord {
  @PrimaryColumn("uuid") userId!: string;
  @Column("text") cause!: WeightCause;
  @Column("jsonb") weights!: Weights;
  @Timestamp() changedAt!: Date;
}
