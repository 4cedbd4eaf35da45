import { Column, Entity } from "typeorm";
import type { Scope } from "../api/scopes.js";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

@Entity("secret_keys")
export class SecretKeyRow extends TenantRecord {
  @Column("text") name!: string;
  @Column("text", { array: true }) scopes!: Scope[];
  @Column("bytea") hash!: Buffer;
  @Column("text") hint!: string;
  @Timestamp() createdAt!: Date;
  @OptionalTimestamp() revokedAt!: Date | null;
}
