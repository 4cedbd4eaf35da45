import { Column, Entity, PrimaryColumn } from "typeorm";
import { OptionalTimestamp, TenantScoped } from "../database/tenant-transaction.js";

/** A keyed hash of a short stretch of samples, and where the profile first saw it. */
@Entity("fingerprints")
export class FingerprintRow extends TenantScoped {
  @PrimaryColumn("uuid") profileId!: string;
  @PrimaryColumn("bigint") hash!: string;
  @Column("uuid") sessionId!: string;
  @Column("text") stream!: string;
  @Column("float8") sessionTime!: number;
  /** Null for the enrollment's samples, which would make the best copies. */
  @OptionalTimestamp() expiresAt!: Date | null;
}
