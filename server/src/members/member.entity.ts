import { Column, Entity, PrimaryColumn } from "typeorm";
import { TenantRecord, TenantScoped, Timestamp } from "../database/tenant-transaction.js";

export type Role = "ADMIN" | "ANALYST";

@Entity("memberships")
export class MembershipRow extends TenantScoped {
  @PrimaryColumn("uuid") memberId!: string;
  @Column("text") role!: Role;
  @Timestamp() createdAt!: Date;
}

@Entity("invitations")
export class InvitationRow extends TenantRecord {
  @Column("text") email!: string;
  @Column("text") role!: Role;
  @Column("bytea") hash!: Buffer;
  @Timestamp() expiresAt!: Date;
}
