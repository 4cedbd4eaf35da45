import type { Comparison, UserErrors, WhyUnmeasured } from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type ModelStatus = "TRAINING" | "SHADOW" | "ACTIVE" | "RETIRED" | "FAILED";

abstract class VersionRow extends TenantRecord {
  @Column("text") family!: string;
  @Column("text") signal!: Signal;
  @Column("text") context!: string;
  @Column("text") status!: ModelStatus;
  /** How much it learned from, in the signal's unit. */
  @Column("float8") amount!: number;
  @Column("bytea", { nullable: true, select: false }) sealedParameters?: Buffer | null;
  @Timestamp() createdAt!: Date;
}

@Entity("model_versions")
export class ModelVersionRow extends VersionRow {
  @Column("uuid") profileId!: string;
  /** Null for a solo model. */
  @Column("uuid", { nullable: true }) sharedSpaceId!: string | null;
  /** Names the samples and the shared space, so that the same model is not trained twice. */
  @Column("text") inputsDigest!: string;
  /** The newest of the vouched samples that it was fitted to. */
  @Column("uuid") trainedThrough!: string;
  @Column("jsonb", { nullable: true }) errors!: UserErrors | null;
  @Column("text", { nullable: true }) whyUnmeasured!: WhyUnmeasured | null;
  @Column("jsonb", { nullable: true }) comparison!: Comparison | null;
  @Column("text", { nullable: true }) error!: string | null;
}

@Entity("shared_spaces")
export class SharedSpaceRow extends VersionRow {
  /** The profiles that it is made from, one for each user. */
  @Column("uuid", { array: true }) cohort!: string[];
}
