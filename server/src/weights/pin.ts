import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import type { RequestContext } from "../api/context.js";
import { ApiError } from "../errors.js";
import { FeatureWeightsRow } from "./weights.entity.js";
import { claimWeights, requireNoDoubt } from "./weights.service.js";

const MAX_ATTEMPTS = 5;
const FORMAT_VERSION = 1;
const HEADER_BYTES = 17;
const HASH_BYTES = 32;

export async function setPin(
  context: RequestContext,
  userId: string,
  pin: string,
): Promise<FeatureWeightsRow> {
  const header = randomBytes(HEADER_BYTES).fill(FORMAT_VERSION, 0, 1);
  const pinHash = await hashPin(context, pin, header);
  return context.inTenant(async (tx) => {
    await requireNoDoubt(tx, userId);
    const row = await claimWeights(tx, userId);
    await tx.manager.update(FeatureWeightsRow, { userId }, { pinHash, pinAttempts: 0 });
    return { ...row, pinHash };
  });
}

export async function requirePin(
  context: RequestContext,
  userId: string,
  pin: string,
): Promise<void> {
  // The attempt is committed before it is checked, so guesses sent at once are all counted.
  const { pinHash, left } = await context.inTenant(async (tx) => {
    await requireNoDoubt(tx, userId);
    const { pinHash, pinAttempts } = await claimWeights(tx, userId);
    if (!pinHash) throw new ApiError("PIN_NOT_SET", "The user has not set a PIN.");
    if (pinAttempts >= MAX_ATTEMPTS) {
      const message = `The PIN was wrong ${MAX_ATTEMPTS} times. The backend must set a new one.`;
      throw new ApiError("PIN_LOCKED", message, { limit: MAX_ATTEMPTS });
    }
    await tx.manager.increment(FeatureWeightsRow, { userId }, "pinAttempts", 1);
    return { pinHash, left: MAX_ATTEMPTS - pinAttempts - 1 };
  });
  if (!timingSafeEqual(pinHash, await hashPin(context, pin, pinHash.subarray(0, HEADER_BYTES)))) {
    throw new ApiError("PIN_WRONG", `The PIN is wrong. Attempts left: ${left}.`);
  }
  await context.inTenant((tx) =>
    tx.manager.update(FeatureWeightsRow, { userId }, { pinAttempts: 0 }),
  );
}

/** A version, a salt and scrypt of a keyed digest: the database alone cannot try the few PINs. */
async function hashPin(context: RequestContext, pin: string, header: Buffer): Promise<Buffer> {
  const cipher = await context.inTenant((tx) => context.api.keyring.cipherOf(tx));
  const keyed = cipher.digest(Buffer.from(pin.normalize("NFKC")));
  return Buffer.concat([header, (await promisify(scrypt)(keyed, header, HASH_BYTES)) as Buffer]);
}
