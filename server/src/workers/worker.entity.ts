import { Column, Entity, PrimaryColumn } from "typeorm";
import { Timestamp } from "../database/tenant-transaction.js";

/** A running worker process. Workers serve every tenant, so the table belongs to none. */
@Entity("workers")
export class WorkerRow {
  @PrimaryColumn("uuid") id!: string;
  @Column("text") host!: string;
  @Column("integer") threads!: number;
  @Column("text", { nullable: true }) backend!: string | null;
  @Column("text", { nullable: true }) device!: string | null;
  @Timestamp() startedAt!: Date;
  @Timestamp() heardAt!: Date;
}
