import { standard } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";

/**
 * Notes the EER by which a user is listed, after their active models have changed. It is that of
 * the weakest signal that can grant trust, since a thief may use no other.
 */
export async function refreshUserError(tx: TenantTransaction, profileId: string): Promise<void> {
  const user = "(SELECT user_id FROM profiles WHERE id = $1)";
  await tx.query(`DELETE FROM user_errors WHERE user_id = ${user}`, [profileId]);
  await tx.query(
    `INSERT INTO user_errors (tenant_id, user_id, model_version_id, eer)
     SELECT m.tenant_id, p.user_id, m.id, (m.errors->'eer'->>'value')::float8 AS eer
     FROM profiles p JOIN model_versions m ON m.profile_id = p.id
     WHERE p.user_id = ${user} AND m.status = 'ACTIVE' AND m.family = $2
       AND m.signal <> 'context' AND m.errors IS NOT NULL
     ORDER BY eer DESC LIMIT 1 ON CONFLICT DO NOTHING`,
    [profileId, standard.name],
  );
}
