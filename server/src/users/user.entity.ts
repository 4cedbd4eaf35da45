import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type AgeGroup = "MINOR" | "ADULT";

@Entity("users")
export class UserRow extends TenantRecord {
  /** The tenant's own id for the person, which is stored nowhere else. */
  @Column("text") externalId!: string;
  @OptionalTimestamp() consentedAt!: Date | null;
  @Column("float8", { nullable: true }) age!: number | null;
  /** Known also where the years are not. */
  @Column("text", { nullable: true }) ageGroup!: AgeGroup | null;
  /** From the console's Try it. */
  @Column("boolean") isTrial!: boolean;
  @OptionalTimestamp() lastLoginAt!: Date | null;
  @Timestamp() createdAt!: Date;
  /** To within a day. */
  @Timestamp() lastSeenAt!: Date;
}
