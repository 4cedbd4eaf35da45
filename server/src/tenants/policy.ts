import { DEFAULT_DECISION_POLICY, type DecisionPolicy } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { TenantSettingsRow } from "./tenant.entity.js";

export interface Policy extends DecisionPolicy {
  batchRetentionMinutes: number;
  scoreRetentionDays: number;
}

const DEFAULT_POLICY: Policy = {
  ...DEFAULT_DECISION_POLICY,
  batchRetentionMinutes: 60,
  scoreRetentionDays: 30,
};

export function withDefaults(changes: Partial<Policy>): Policy {
  return { ...DEFAULT_POLICY, ...changes };
}

export async function readPolicy({ manager, tenantId }: TenantTransaction): Promise<Policy> {
  return withDefaults((await manager.findOneByOrFail(TenantSettingsRow, { tenantId })).policy);
}

export async function updatePolicy(
  tx: TenantTransaction,
  changes: Partial<Policy>,
): Promise<Policy> {
  await tx.query("UPDATE tenant_settings SET policy = policy || $1", [changes]);
  return readPolicy(tx);
}
