import { createHash, randomBytes } from "node:crypto";
import { parse as uuidToBytes, stringify as uuidToText } from "uuid";

const UUID_BYTES = 16;
const RANDOM_BYTES = 31;

/** A tenant's row. */
export interface RowAddress {
  tenantId: string;
  id: string;
}

export function newToken(): string {
  return randomBytes(RANDOM_BYTES).toString("base64url");
}

/** A token that carries its tenant and its row, so finding it needs no look across tenants. */
export function newTokenFor({ tenantId, id }: RowAddress): string {
  const parts = [uuidToBytes(tenantId), uuidToBytes(id), randomBytes(RANDOM_BYTES)];
  return Buffer.concat(parts).toString("base64url");
}

/** What a token claims to be. Only the hash in that row says whether it is. */
export function addressOf(token: string): RowAddress | null {
  const body = Buffer.from(token, "base64url");
  try {
    return { tenantId: uuidToText(body), id: uuidToText(body, UUID_BYTES) };
  } catch {
    return null;
  }
}

/** A token has 248 random bits, so a slow hash would add nothing. */
export function hashOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}
