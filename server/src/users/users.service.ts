import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { requestDetectorIfDue } from "../minors/age-examples.js";
import { endSessionsOf } from "../sessions/end-sessions.js";
import { type AgeGroup, UserRow } from "./user.entity.js";

const ADULT_AGE = 18;
export const SEEN_PRECISION_MS = 24 * 3_600_000;

export interface UserChanges {
  consent?: boolean | null;
  /** Null forgets the age. */
  age?: number | null;
  ageGroup?: AgeGroup | null;
}

/** Creates or changes a user, and holds their row until the transaction ends. */
export async function saveUser(
  tx: TenantTransaction,
  externalId: string,
  { consent, ...given }: UserChanges,
): Promise<UserRow> {
  const user = await lockOrCreateUser(tx, externalId);
  const changes: Partial<UserRow> = ageOf(given);
  if (consent === true && !user.consentedAt) {
    changes.consentedAt = tx.now;
    tx.emit({ type: "CONSENT_GIVEN", userId: user.id });
  } else if (consent === false && user.consentedAt) {
    changes.consentedAt = null;
    tx.emit({ type: "CONSENT_WITHDRAWN", userId: user.id });
    await endSessionsOf(tx, { userId: user.id }, "CONSENT_WITHDRAWN");
  }
  const concernsDetector = Object.keys(changes).length > 0 && (user.ageGroup || changes.ageGroup);
  if (tx.now.getTime() - user.lastSeenAt.getTime() >= SEEN_PRECISION_MS)
    changes.lastSeenAt = tx.now;
  if (Object.keys(changes).length > 0) await tx.manager.update(UserRow, { id: user.id }, changes);
  if (concernsDetector) await requestDetectorIfDue(tx);
  return { ...user, ...changes };
}

export async function requireUser(tx: TenantTransaction, externalId: string): Promise<UserRow> {
  const user = await tx.manager.findOneBy(UserRow, { externalId });
  if (!user) throw new ApiError("USER_NOT_FOUND", "There is no user with this id.");
  return user;
}

async function lockOrCreateUser(tx: TenantTransaction, externalId: string): Promise<UserRow> {
  await tx.query(
    `INSERT INTO users (tenant_id, id, external_id, created_at, last_seen_at)
     VALUES ($1, $2, $3, $4, $4) ON CONFLICT (tenant_id, external_id) DO NOTHING`,
    [tx.tenantId, newId(), externalId, tx.now],
  );
  const user = await tx.manager.findOne(UserRow, {
    where: { externalId },
    lock: { mode: "for_no_key_update" },
  });
  // None if an erasure held the lock.
  return user ?? lockOrCreateUser(tx, externalId);
}

function ageOf({ age, ageGroup }: UserChanges): Partial<UserRow> {
  if (age === undefined && ageGroup === undefined) return {};
  if (age == null) return { age: null, ageGroup: ageGroup ?? null };
  const group = age < ADULT_AGE ? "MINOR" : "ADULT";
  if ((ageGroup ?? group) === group) return { age, ageGroup: group };
  throw new ApiError("BAD_USER_INPUT", "ageGroup: it contradicts age.", { field: "ageGroup" });
}
