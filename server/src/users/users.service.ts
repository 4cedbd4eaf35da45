import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { endSessionsOf } from "../sessions/end-sessions.js";
import { UserRow } from "./user.entity.js";

export interface UserChanges {
  consent?: boolean | null;
  /** Null forgets the age. */
  age?: number | null;
}

/** Creates or changes a user, and holds their row until the transaction ends. */
export async function saveUser(
  tx: TenantTransaction,
  externalId: string,
  { consent, age }: UserChanges,
): Promise<UserRow> {
  await tx.query(
    `INSERT INTO users (tenant_id, id, external_id, created_at) VALUES ($1, $2, $3, $4)
     ON CONFLICT (tenant_id, external_id) DO NOTHING`,
    [tx.tenantId, newId(), externalId, tx.now],
  );
  const user = await tx.manager.findOneOrFail(UserRow, {
    where: { externalId },
    lock: { mode: "for_no_key_update" },
  });
  const changes: Partial<UserRow> = age === undefined ? {} : { age };
  if (consent === true && !user.consentedAt) {
    changes.consentedAt = tx.now;
    tx.emit({ type: "CONSENT_GIVEN", userId: user.id });
  } else if (consent === false && user.consentedAt) {
    changes.consentedAt = null;
    tx.emit({ type: "CONSENT_WITHDRAWN", userId: user.id });
    await endSessionsOf(tx, { userId: user.id }, "CONSENT_WITHDRAWN");
  }
  if (Object.keys(changes).length > 0) await tx.manager.update(UserRow, { id: user.id }, changes);
  return { ...user, ...changes };
}
