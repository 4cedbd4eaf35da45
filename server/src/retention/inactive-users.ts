import { OPERATOR } from "../audit/audit-log.js";
import { eraseUser } from "../privacy/erase-user.js";
import type { Services } from "../services.js";
import { TRIAL_DAYS } from "../trials/trials.js";
import { SEEN_PRECISION_MS } from "../users/users.service.js";
import { ago, DAY_MS } from "./in-parts.js";

const USERS_PER_SWEEP = 500;
const RETENTION = { ...OPERATOR, actorName: "retention" };

/** Erases old trials, and absent users only if the operator has set a time: it cannot be undone. */
export async function eraseInactiveUsers({ database, config }: Services, tenantId: string) {
  const { inactiveUserDays } = config.retention;
  // The last visit may be later than the one on record.
  const absentMs = inactiveUserDays && inactiveUserDays * DAY_MS + SEEN_PRECISION_MS;
  for (let erased = 0; erased < USERS_PER_SWEEP; erased++) {
    const found = await database.inTenant(tenantId, async (tx) => {
      const [user] = await tx.query<{ id: string }>(
        `SELECT id FROM users WHERE (last_seen_at < $1 OR is_trial AND created_at < $2) AND NOT EXISTS (
           SELECT FROM profiles p JOIN sessions s ON s.profile_id = p.id
           WHERE p.user_id = users.id AND s.ended_at IS NULL)
         ORDER BY last_seen_at LIMIT 1 FOR UPDATE SKIP LOCKED`,
        [absentMs ? ago(tx, absentMs) : null, ago(tx, TRIAL_DAYS * DAY_MS)],
      );
      if (user) await eraseUser(tx, user.id, RETENTION);
      return user;
    });
    if (!found) return;
  }
}
