import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantScoped, Timestamp } from "../database/tenant-transaction.js";
import type { Policy } from "./policy.js";

/** The operator's list of tenants. It is closed to tenants' transactions. */
@Entity("tenants")
export class TenantRow {
  @PrimaryColumn("uuid") id!: string;
  @Column("text") name!: string;
  /** Its users are simulated people, as in the demo. */
  @Column("boolean") simulated!: boolean;
  @Timestamp() createdAt!: Date;
}

@Entity("tenant_settings")
export class TenantSettingsRow extends TenantScoped {
  @Column("bytea") wrappedKey!: Buffer;
  /** Only what the tenant changed from the defaults. */
  @Column("jsonb") policy!: Partial<Policy>;
}
