import { Column, type EntityManager, PrimaryColumn } from "typeorm";
import type { NewEvent } from "../events/event.entity.js";
import type { JobRequest } from "../jobs/job-requests.js";

/** A transaction in which row-level security shows one tenant's rows and no others. */
export interface TenantTransaction {
  readonly tenantId: string;
  readonly now: Date;
  readonly manager: EntityManager;
  query<Row>(sql: string, parameters?: unknown[]): Promise<Row[]>;
  /** Leaves the tenant role for a step that uses a table of no tenant. */
  asLogin<Result>(step: () => Promise<Result>): Promise<Result>;
  /** Adds an event to the log, if and when the transaction commits. */
  emit(event: NewEvent): void;
  /** Queues a job, if and when the transaction commits. */
  enqueue(job: JobRequest): void;
}

export abstract class TenantScoped {
  @PrimaryColumn("uuid") tenantId!: string;
}

/** Ids are UUIDv7, so their order is the order of creation. */
export abstract class TenantRecord extends TenantScoped {
  @PrimaryColumn("uuid") id!: string;
}

export const Timestamp = () => Column("timestamptz");
export const OptionalTimestamp = () => Column("timestamptz", { nullable: true });
