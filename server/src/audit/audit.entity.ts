import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";

export type ActorKind = "MEMBER" | "KEY" | "OPERATOR";

@Entity("audit_entries")
export class AuditEntryRow extends TenantRecord {
  /** The operation's name. */
  @Column("text") action!: string;
  @Column("text") actorKind!: ActorKind;
  @Column("uuid", { nullable: true }) actorId!: string | null;
  /** As it was then, since a member may leave. */
  @Column("text") actorName!: string;
  @Column("uuid", { nullable: true }) userId!: string | null;
  @Column("uuid", { nullable: true }) deviceId!: string | null;
  @Column("uuid", { nullable: true }) sessionId!: string | null;
  @Column("jsonb", { nullable: true }) details!: object | null;
  @Timestamp() occurredAt!: Date;
}
