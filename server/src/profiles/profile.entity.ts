import type { Doubt } from "@stillme/ml/core";
import { Column, Entity } from "typeorm";
import { TenantRecord, Timestamp } from "../database/tenant-transaction.js";
import type { WaitingEvidence } from "../networks/waiting-evidence.js";

/** Doubt that arose in monitor mode is `monitored`: nobody was asked to clear it. */
export type StoredDoubt = Doubt & { monitored?: boolean };

@Entity("profiles")
export class ProfileRow extends TenantRecord {
  @Column("uuid") userId!: string;
  @Column("uuid") deviceId!: string;
  /** Rises with every change to the profile or its sessions, enrollment and models. */
  @Column("int") revision!: number;
  @Column("jsonb") doubt!: StoredDoubt;
  @Column("jsonb") waitingEvidence!: WaitingEvidence[];
  /** Whether the user already had another device. */
  @Column("boolean") isFurtherDevice!: boolean;
  /** Training is due while more was requested than done. */
  @Column("int") trainingRequested!: number;
  @Column("int") trainingDone!: number;
  @Timestamp() createdAt!: Date;
}
