import { validate as isUuid } from "uuid";
import { topicOf } from "../database/wakeups.js";
import { ApiError } from "../errors.js";
import { deleteIfOfNoTenant } from "../members/members.service.js";
import { announce } from "../operations/announce.js";
import { readTables } from "../operations/catalog.js";
import type { Services } from "../services.js";
import { TenantRow } from "../tenants/tenant.entity.js";
import { deleteJobs } from "./delete-jobs.js";

/** One statement deletes all of a tenant's rows. */
const STATEMENT_MS = 24 * 3_600_000;

/** Deletes a tenant and all its rows. `name` must be the tenant's, so that a wrong id does no harm. */
export async function eraseTenant(services: Services, id: string, name: string): Promise<void> {
  const { dataSource, logger } = services;
  const database = services.database.withTimeout(STATEMENT_MS);
  const tenant = isUuid(id) ? await dataSource.manager.findOneBy(TenantRow, { id }) : null;
  if (tenant?.name !== name) {
    throw new ApiError("TENANT_NOT_FOUND", "There is no tenant with this id and name.");
  }
  // Traffic stops first, or its locks would keep breaking off the long deletion.
  await database.inTenant(tenant.id, async (tx) => {
    await tx.query("UPDATE secret_keys SET revoked_at = $1 WHERE revoked_at IS NULL", [tx.now]);
    await tx.query(
      `UPDATE profiles SET revision = revision + 1
       WHERE id IN (SELECT profile_id FROM sessions WHERE ended_at IS NULL)`,
    );
    await tx.query(
      "UPDATE sessions SET ended_at = $1, end_reason = 'BACKEND' WHERE ended_at IS NULL",
      [tx.now],
    );
  });
  await database.inTenant(tenant.id, async (tx) => {
    const members = await tx.query<{ id: string }>("SELECT member_id AS id FROM memberships");
    await tx.asLogin(() => tx.manager.delete(TenantRow, { id }));
    // What no foreign key has taken along.
    for (const table of await readTables(tx.manager)) {
      if (table.ofTenant) await tx.query(`DELETE FROM ${table.name} WHERE tenant_id = $1`, [id]);
    }
    await deleteJobs(tx, null);
    for (const member of members) await deleteIfOfNoTenant(tx, member.id);
  });
  // Its own audit log is gone with it.
  logger.info({ tenantId: tenant.id }, "erased a tenant");
  await announce(services, [topicOf.tenant(tenant.id)]);
}
