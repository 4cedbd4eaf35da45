import { MEMBER_SETTING } from "@stillme/migrations";
import type { Scope } from "../api/scopes.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Services } from "../services.js";
import { type TenantRow, TenantSettingsRow } from "../tenants/tenant.entity.js";
import { MembershipRow, type Role } from "./member.entity.js";

export const SCOPES_OF: Record<Role, Scope[]> = {
  ADMIN: ["ADMIN"],
  ANALYST: ["READ", "REVIEW"],
};

export async function findRole(
  { manager, tenantId }: TenantTransaction,
  { memberId, isOperator }: { memberId: string; isOperator: boolean },
): Promise<Role | null> {
  if (isOperator) return (await manager.existsBy(TenantSettingsRow, { tenantId })) ? "ADMIN" : null;
  return (await manager.findOneBy(MembershipRow, { memberId }))?.role ?? null;
}

export function tenantsOf(
  { dataSource }: Services,
  { id, isOperator }: { id: string; isOperator: boolean },
): Promise<(TenantRow & { role: Role })[]> {
  return dataSource.transaction(async (manager) => {
    await manager.query("SELECT set_config($1, $2, true)", [MEMBER_SETTING, id]);
    return manager.query(
      `SELECT id, name, simulated, t.created_at AS "createdAt",
         CASE WHEN $2 THEN 'ADMIN' ELSE role END AS role
       FROM tenants t LEFT JOIN memberships ON tenant_id = id AND member_id = $1
       WHERE $2 OR role IS NOT NULL ORDER BY lower(name), id`,
      [id, isOperator],
    );
  });
}
