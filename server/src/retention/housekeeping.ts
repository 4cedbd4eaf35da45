import type { Services } from "../services.js";
import { TenantRow } from "../tenants/tenant.entity.js";

export const HOUSEKEEPING_INTERVAL_MS = 5 * 60_000;

/** Queues each tenant's sweep, and does the chores that are no tenant's. */
export async function keepHouse({
  dataSource,
  database,
  dataFolder,
  clock,
}: Services): Promise<void> {
  for (const { id } of await dataSource.manager.find(TenantRow)) {
    await database.inTenant(id, async (tx) => tx.enqueue({ queue: "sweep", subjectId: id }));
  }
  for (const table of ["sign_ins", "sign_in_attempts", "account_links"]) {
    await dataSource.query(`DELETE FROM ${table} WHERE expires_at < $1`, [new Date(clock())]);
  }
  // PGlite has no background process for these.
  if (dataFolder) {
    await dataSource.query("VACUUM (ANALYZE)");
    await dataSource.query("CHECKPOINT");
  }
}
