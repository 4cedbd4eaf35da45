import type { Services } from "../services.js";
import { TenantRow } from "../tenants/tenant.entity.js";

export const HOUSEKEEPING_INTERVAL_MS = 5 * 60_000;

/** Queues each tenant's sweep, and does the chores for which PGlite has no background process. */
export async function keepHouse({ dataSource, database, dataFolder }: Services): Promise<void> {
  for (const { id } of await dataSource.manager.find(TenantRow)) {
    await database.inTenant(id, async (tx) => tx.enqueue({ queue: "sweep", subjectId: id }));
  }
  if (dataFolder) {
    await dataSource.query("VACUUM (ANALYZE)");
    await dataSource.query("CHECKPOINT");
  }
}
