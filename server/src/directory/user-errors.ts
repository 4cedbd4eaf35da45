import { standard } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";

/** Notes the EER by which each user of these profiles is listed, after their models have changed. */
export async function refreshUserErrors(
  tx: TenantTransaction,
  profileIds: string[],
): Promise<void> {
  const users = "SELECT user_id FROM profiles WHERE id = ANY($1)";
  await tx.query(`DELETE FROM user_errors WHERE user_id IN (${users})`, [profileIds]);
  await noteErrors(tx, `p.user_id IN (${users})`, [profileIds]);
}

/** The same for everyone whose row went with a deleted model. */
export function refillUserErrors(tx: TenantTransaction): Promise<void> {
  return noteErrors(tx, "NOT EXISTS (SELECT FROM user_errors WHERE user_id = p.user_id)", []);
}

/** It is that of the weakest signal that can grant trust, since a thief may use no other. */
async function noteErrors(tx: TenantTransaction, condition: string, parameters: unknown[]) {
  await tx.query(
    `INSERT INTO user_errors (tenant_id, user_id, model_version_id, eer)
     SELECT DISTINCT ON (p.user_id) m.tenant_id, p.user_id, m.id, (m.errors->'eer'->>'value')::float8 AS eer
     FROM profiles p JOIN model_versions m ON m.profile_id = p.id
     JOIN devices d ON d.id = p.device_id AND d.revoked_at IS NULL
     WHERE ${condition} AND m.status = 'ACTIVE' AND m.family = '${standard.name}'
       AND m.signal <> 'context' AND m.errors IS NOT NULL
     ORDER BY p.user_id, eer DESC ON CONFLICT DO NOTHING`,
    parameters,
  );
}
