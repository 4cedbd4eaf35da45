import { v7 as newId } from "uuid";
import { parseInput, shortText } from "../api/inputs.js";
import { addAuditEntry, OPERATOR } from "../audit/audit-log.js";
import { EventCounterRow } from "../events/event.entity.js";
import { createSecretKey } from "../secret-keys/secret-keys.service.js";
import type { Services } from "../services.js";
import { TenantRow, TenantSettingsRow } from "./tenant.entity.js";

export interface NewTenant {
  tenantId: string;
  secretKey: string;
}

export function createTenant(
  { database, keyring }: Services,
  name: string,
  { by = OPERATOR, simulated = false } = {},
): Promise<NewTenant> {
  const tenant = { id: newId(), name: parseInput(shortText, name, "name"), simulated };
  const tenantId = tenant.id;
  return database.inTenant(tenantId, async (tx) => {
    await tx.asLogin(() => tx.manager.insert(TenantRow, { ...tenant, createdAt: tx.now }));
    const wrappedKey = keyring.newWrappedKey(tenantId);
    await tx.manager.insert(TenantSettingsRow, { tenantId, wrappedKey, policy: {} });
    await tx.manager.insert(EventCounterRow, { tenantId, lastCursor: "0" });
    const { secret } = await createSecretKey(tx, "first key", ["ADMIN"]);
    await addAuditEntry(tx, { ...by, action: "createTenant", details: { name } });
    return { tenantId, secretKey: secret };
  });
}
