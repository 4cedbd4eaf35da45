import { Column, Entity, PrimaryColumn } from "typeorm";
import { Timestamp } from "../database/tenant-transaction.js";

// These tables belong to no tenant, since one person may be a member of several.

@Entity("members")
export class MemberRow {
  @PrimaryColumn("uuid") id!: string;
  /** In lower case. */
  @Column("text") email!: string;
  @Column("bytea") passwordHash!: Buffer;
  @Column("boolean") isOperator!: boolean;
  @Column("bytea", { nullable: true }) sealedTotpSecret!: Buffer | null;
  /** The time step of the last code used. Null until a first code has confirmed the secret. */
  @Column("integer", { nullable: true }) lastTotpStep!: number | null;
  @Timestamp() createdAt!: Date;
}

@Entity("sign_ins")
export class SignInRow {
  /** Of the cookie. */
  @PrimaryColumn("bytea") hash!: Buffer;
  @Column("uuid") memberId!: string;
  @Timestamp() expiresAt!: Date;
}

export type LinkPurpose = "setup" | "reset" | "enter";

@Entity("account_links")
export class AccountLinkRow {
  @PrimaryColumn("bytea") hash!: Buffer;
  @Column("text") purpose!: LinkPurpose;
  @Column("uuid", { nullable: true }) memberId!: string | null;
  @Timestamp() expiresAt!: Date;
}
