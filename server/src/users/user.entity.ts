import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

@Entity("users")
export class UserRow extends TenantRecord {
  /** The tenant's own id for the person, which is stored nowhere else. */
  @Column("text") externalId!: string;
  @OptionalTimestamp() consentedAt!: Date | null;
  @Column("float8", { nullable: true }) age!: number | null;
  @Timestamp() createdAt!: Date;
}
