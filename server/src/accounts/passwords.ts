import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { ApiError } from "../errors.js";

const FORMAT_VERSION = 1;
const HEADER_BYTES = 17;
const HASH_BYTES = 32;
/** One of OWASP's settings for scrypt, which takes 32 MiB. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };
const MAX_HASHES_AT_ONCE = 8;

export const newPassword = z
  .string()
  .min(12, "must have at least 12 characters")
  .max(256, "must have at most 256 characters");

let hashing = 0;

/** A version, a salt and the hash. */
export function hashPassword(password: string): Promise<Buffer> {
  return hashWith(password, randomBytes(HEADER_BYTES).fill(FORMAT_VERSION, 0, 1));
}

/** Takes as long without a stored hash, so that timing does not tell who has an account. */
export async function matchesPassword(password: string, stored?: Buffer): Promise<boolean> {
  const hash = await hashWith(password, stored?.subarray(0, HEADER_BYTES) ?? Buffer.alloc(1));
  return stored !== undefined && timingSafeEqual(hash, stored);
}

async function hashWith(password: string, header: Buffer): Promise<Buffer> {
  if (hashing >= MAX_HASHES_AT_ONCE) {
    const details = { retryAfterMs: 1_000 };
    throw new ApiError("OVERLOADED", "Too many people are signing in. Try again.", details);
  }
  hashing++;
  const hash = await new Promise<Buffer>((resolve, reject) =>
    scrypt(password.normalize("NFKC"), header, HASH_BYTES, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  ).finally(() => hashing--);
  return Buffer.concat([header, hash]);
}
