import { Column, Entity } from "typeorm";
import { OptionalTimestamp, TenantRecord, Timestamp } from "../database/tenant-transaction.js";

@Entity("devices")
export class DeviceRow extends TenantRecord {
  @Column("text") externalId!: string;
  @Column("text", { nullable: true }) name!: string | null;
  @Timestamp() createdAt!: Date;
  @OptionalTimestamp() revokedAt!: Date | null;
}
