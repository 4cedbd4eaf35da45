import { hashOf } from "../crypto/random-tokens.js";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";

const MAX_ATTEMPTS = 10;
const WINDOW_MINUTES = 15;

/**
 * Counts an attempt before it is checked, so guesses sent at once, or to several replicas, all
 * count. An address without an account is treated alike.
 */
export async function countAttempt({ dataSource, clock }: Services, email: string): Promise<void> {
  const now = clock();
  await dataSource.query("DELETE FROM sign_in_attempts WHERE expires_at <= $1", [new Date(now)]);
  const [{ attempts, expiresAt }] = await dataSource.query(
    `INSERT INTO sign_in_attempts AS counted VALUES ($1, 1, $2)
     ON CONFLICT (email_hash) DO UPDATE SET attempts = counted.attempts + 1
     RETURNING attempts, expires_at AS "expiresAt"`,
    [hashOf(email), new Date(now + WINDOW_MINUTES * 60_000)],
  );
  if (attempts <= MAX_ATTEMPTS) return;
  const retryAfterMs = expiresAt.getTime() - now;
  throw new ApiError(
    "TOO_MANY_ATTEMPTS",
    `An account may have ${MAX_ATTEMPTS} failed sign-ins in ${WINDOW_MINUTES} minutes. ` +
      `Try again in ${Math.ceil(retryAfterMs / 60_000)} min.`,
    { limit: MAX_ATTEMPTS, retryAfterMs },
  );
}

export async function forgetAttempts({ dataSource }: Services, email: string): Promise<void> {
  await dataSource.query("DELETE FROM sign_in_attempts WHERE email_hash = $1", [hashOf(email)]);
}
