import type { MinorDetectorMeasures } from "@stillme/ml/core";
import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";
import type { ModelStatus } from "../models/model.entity.js";

/** A user of known age whose enrolled strokes a detector can learn from. */
export interface ExampleRecord {
  userId: string;
  profileId: string;
  minor: boolean;
  age: number | null;
  strokes: number;
}

@Entity("minor_detectors")
export class MinorDetectorRow extends TenantRecord {
  @Column("text") status!: ModelStatus;
  @Column("jsonb") examples!: ExampleRecord[];
  @Column("jsonb", { nullable: true }) measures!: MinorDetectorMeasures | null;
  @Column("bytea", { nullable: true, select: false }) sealedParameters?: Buffer | null;
  @Timestamp() createdAt!: Date;
}
