import { v7 as newId } from "uuid";
import { parseInput, shortText } from "../api/inputs.js";
import { addAuditEntry, OPERATOR } from "../audit/audit-log.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { EventCounterRow } from "../events/event.entity.js";
import { createSecretKey } from "../secret-keys/secret-keys.service.js";
import type { Services } from "../services.js";
import { TenantRow, TenantSettingsRow } from "./tenant.entity.js";

export interface NewTenant {
  tenantId: string;
  secretKey: string;
}

export async function createTenant(
  services: Services,
  name: string,
  { simulated = false } = {},
): Promise<NewTenant> {
  const tenantId = newId();
  return services.database.inTenant(tenantId, async (tx) => {
    await addTenant(tx, services, { name, simulated });
    await addAuditEntry(tx, { ...OPERATOR, action: "createTenant", details: { name } });
    return { tenantId, secretKey: (await createSecretKey(tx, "first key", ["ADMIN"])).secret };
  });
}

/** Makes the transaction's tenant, with no key. */
export async function addTenant(
  tx: TenantTransaction,
  { keyring }: Services,
  { name, simulated = false }: { name: string; simulated?: boolean },
): Promise<void> {
  const { tenantId, now: createdAt } = tx;
  const tenant = { id: tenantId, name: parseInput(shortText, name, "name"), simulated, createdAt };
  await tx.asLogin(() => tx.manager.insert(TenantRow, tenant));
  const wrappedKey = keyring.newWrappedKey(tenantId);
  await tx.manager.insert(TenantSettingsRow, { tenantId, wrappedKey, policy: {} });
  await tx.manager.insert(EventCounterRow, { tenantId, lastCursor: "0" });
}
