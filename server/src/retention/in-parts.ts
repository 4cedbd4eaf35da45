import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Services } from "../services.js";

export const DAY_MS = 24 * 3_600_000;
const ROWS_AT_ONCE = 5_000;

export interface Expiry {
  table: string;
  /** An SQL condition, in which `$1` is the time `keptMs` ago. */
  due: string;
  keptMs: number;
  /** Where no index serves `due`: a condition and an order that put the due rows first. */
  oldestFirst?: string;
  /** An assignment that ends `due`, in place of deleting the row. */
  set?: string;
}

/** A transaction for each part, or a backlog would outlast the timeout and never be deleted. */
export async function expireInParts(
  { database, clock }: Services,
  tenantId: string,
  { table, due, keptMs, oldestFirst = due, set }: Expiry,
): Promise<void> {
  const cutoff = new Date(clock() - keptMs);
  const expirePart = (tx: TenantTransaction) =>
    tx.query(
      `${set ? `UPDATE ${table} SET ${set}` : `DELETE FROM ${table}`} WHERE ${due}
         AND ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${oldestFirst} LIMIT $2))
       RETURNING 1`,
      [cutoff, ROWS_AT_ONCE],
    );
  while ((await database.inTenant(tenantId, expirePart)).length > 0);
}

export function ago({ now }: TenantTransaction, ms: number): Date {
  return new Date(now.getTime() - ms);
}
