import { timingSafeEqual } from "node:crypto";
import { IsNull } from "typeorm";
import { v7 as newId } from "uuid";
import type { Scope } from "../api/scopes.js";
import { addressOf, hashOf, newTokenFor, type RowAddress } from "../crypto/random-tokens.js";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { SecretKeyRow } from "./secret-key.entity.js";

export const SECRET_KEY_PREFIX = "stillme_sk_";
const HINT_LENGTH = 4;

export async function createSecretKey(
  tx: TenantTransaction,
  name: string,
  scopes: Scope[],
): Promise<{ key: SecretKeyRow; secret: string }> {
  const address = { tenantId: tx.tenantId, id: newId() };
  const secret = SECRET_KEY_PREFIX + newTokenFor(address);
  const key = {
    ...address,
    name,
    scopes,
    hash: hashOf(secret),
    hint: `${SECRET_KEY_PREFIX}…${secret.slice(-HINT_LENGTH)}`,
    createdAt: tx.now,
    revokedAt: null,
  };
  await tx.manager.insert(SecretKeyRow, key);
  return { key, secret };
}

export function parseSecretKey(secret: string): RowAddress | null {
  return addressOf(secret.slice(SECRET_KEY_PREFIX.length));
}

export async function findValidKey(tx: TenantTransaction, id: string, secret: string) {
  const key = await findActiveKey(tx, id);
  return key && timingSafeEqual(key.hash, hashOf(secret)) ? key : null;
}

export function findActiveKey(tx: TenantTransaction, id: string): Promise<SecretKeyRow | null> {
  return tx.manager.findOneBy(SecretKeyRow, { id, revokedAt: IsNull() });
}

/** `keepLastAdmin` is for callers who would lock themselves out. A member has another way in. */
export async function revokeSecretKey(
  tx: TenantTransaction,
  id: string,
  { keepLastAdmin }: { keepLastAdmin: boolean },
): Promise<SecretKeyRow> {
  // Locked, so that two keys cannot revoke each other at once.
  const admins = await tx.query(
    `SELECT FROM secret_keys WHERE revoked_at IS NULL AND 'ADMIN' = ANY(scopes)
     ORDER BY id FOR UPDATE`,
  );
  const key = await findById(tx, SecretKeyRow, id);
  if (!key) throw new ApiError("SECRET_KEY_NOT_FOUND", "There is no secret key with this id.");
  if (key.revokedAt) return key;
  if (keepLastAdmin && key.scopes.includes("ADMIN") && admins.length === 1) {
    const message = "This is the tenant's only key with the scope ADMIN. Create another first.";
    throw new ApiError("LAST_SECRET_KEY", message);
  }
  await tx.manager.update(SecretKeyRow, { id }, { revokedAt: tx.now });
  return { ...key, revokedAt: tx.now };
}
