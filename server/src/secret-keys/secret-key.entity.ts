import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

@Entity("secret_keys")
export class SecretKeyRow extends TenantRecord {
  @Column("text") name!: string;
  @Column("bytea") hash!: Buffer;
  @Column("text") hint!: string;
  @Timestamp() createdAt!: Date;
  @OptionalTimestamp() revokedAt!: Date | null;
}
