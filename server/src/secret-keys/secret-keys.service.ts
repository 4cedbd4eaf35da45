import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { IsNull } from "typeorm";
import { v7 as newId, parse as uuidToBytes, stringify as uuidToText } from "uuid";
import { findById } from "../database/find.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { SecretKeyRow } from "./secret-key.entity.js";

export const SECRET_KEY_PREFIX = "stillme_sk_";
const UUID_BYTES = 16;
const RANDOM_BYTES = 31;
const HINT_LENGTH = 4;

/** A key carries its tenant and its row, so finding it needs no look across tenants. */
export async function createSecretKey(
  tx: TenantTransaction,
  name: string,
): Promise<{ key: SecretKeyRow; secret: string }> {
  const { tenantId, now } = tx;
  const id = newId();
  const body = Buffer.concat([uuidToBytes(tenantId), uuidToBytes(id), randomBytes(RANDOM_BYTES)]);
  const secret = SECRET_KEY_PREFIX + body.toString("base64url");
  const hint = `${SECRET_KEY_PREFIX}…${secret.slice(-HINT_LENGTH)}`;
  const key = { tenantId, id, name, hash: hashOf(secret), hint, createdAt: now, revokedAt: null };
  await tx.manager.insert(SecretKeyRow, key);
  return { key, secret };
}

/** What a key claims to be. Only {@link isValidKey} says whether it is. */
export function parseSecretKey(secret: string): { tenantId: string; keyId: string } | null {
  const body = Buffer.from(secret.slice(SECRET_KEY_PREFIX.length), "base64url");
  try {
    return { tenantId: uuidToText(body), keyId: uuidToText(body, UUID_BYTES) };
  } catch {
    return null;
  }
}

export async function isValidKey(tx: TenantTransaction, id: string, secret: string) {
  const key = await findActiveKey(tx, id);
  return key !== null && timingSafeEqual(key.hash, hashOf(secret));
}

export function findActiveKey(tx: TenantTransaction, id: string): Promise<SecretKeyRow | null> {
  return tx.manager.findOneBy(SecretKeyRow, { id, revokedAt: IsNull() });
}

export async function revokeSecretKey(tx: TenantTransaction, id: string): Promise<SecretKeyRow> {
  // Locked, so that two keys cannot revoke each other at once.
  const active = await tx.query(
    "SELECT FROM secret_keys WHERE revoked_at IS NULL ORDER BY id FOR UPDATE",
  );
  const key = await findById(tx, SecretKeyRow, id);
  if (!key) throw new ApiError("SECRET_KEY_NOT_FOUND", "There is no secret key with this id.");
  if (key.revokedAt) return key;
  if (active.length === 1) {
    throw new ApiError("LAST_SECRET_KEY", "This is the tenant's only key. Create another first.");
  }
  await tx.manager.update(SecretKeyRow, { id }, { revokedAt: tx.now });
  return { ...key, revokedAt: tx.now };
}

/** The secret is 248 random bits, so a slow hash would add nothing. */
export function hashOf(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}
