import { ENOUGH_TO_TRAIN, parseSlotKey, type SessionState } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Amounts } from "../enrollment/progress.js";
import { estimatesOfUsers } from "../minors/age-flags.js";
import { selectLiveSessions } from "../sessions/live-sessions.js";
import type { EnrollmentStatus, UserSummary } from "./directory.types.js";

interface ProfileFacts {
  userId: string;
  doubt: SessionState | null;
  hasModel: boolean;
  /** Null unless it is enrolling. */
  collected: Amounts | null;
}

type UserFacts = Pick<UserSummary, "id" | "eer" | "eerSignal" | "lastLoginAt" | "createdAt">;

/** Takes the same few queries for any number of users. */
export async function summarizeUsers(tx: TenantTransaction, ids: string[]): Promise<UserSummary[]> {
  const users = await tx.query<UserFacts & { userId: string }>(
    `SELECT u.id AS "userId", u.external_id AS id, u.last_login_at AS "lastLoginAt",
       u.created_at AS "createdAt", m.errors->'eer' AS eer, m.signal AS "eerSignal"
     FROM users u LEFT JOIN user_errors e ON e.user_id = u.id
     LEFT JOIN model_versions m ON m.id = e.model_version_id
     WHERE u.id = ANY($1) ORDER BY array_position($1, u.id)`,
    [ids],
  );
  const profiles = await tx.query<ProfileFacts>(
    `SELECT p.user_id AS "userId", p.doubt->>'open' AS doubt,
       (SELECT true FROM model_versions WHERE profile_id = p.id AND status = 'ACTIVE' LIMIT 1)
         IS NOT NULL AS "hasModel",
       (SELECT progress->'collected' FROM enrollment_sessions
        WHERE profile_id = p.id AND ended_at IS NULL) AS collected
     FROM profiles p JOIN devices d ON d.id = p.device_id AND d.revoked_at IS NULL
     WHERE p.user_id = ANY($1)`,
    [ids],
  );
  const { sql, parameters } = selectLiveSessions(tx.now);
  const live = await tx.query<{ userId: string; state: SessionState }>(
    `SELECT user_id AS "userId", state FROM (${sql}) live
     WHERE user_id = ANY($${parameters.length + 1}) ORDER BY id DESC`,
    [...parameters, ids],
  );
  const ages = await estimatesOfUsers(tx, ids);

  return users.map(({ userId, ...user }) => {
    const own = profiles.filter((profile) => profile.userId === userId);
    const doubt = (["LOCK", "CHALLENGE"] as const).find((state) =>
      own.some((profile) => profile.doubt === state),
    );
    return {
      ...user,
      state: doubt ?? live.find((session) => session.userId === userId)?.state ?? null,
      ageFlag: ages.find(({ id }) => id === userId)?.flag ?? "UNKNOWN",
      enrollment: enrollmentOf(own),
      enrollmentProgress: Math.min(1, Math.max(0, ...own.flatMap(sharesCollected))),
      devices: own.length,
    };
  });
}

function enrollmentOf(profiles: ProfileFacts[]): EnrollmentStatus {
  if (profiles.some(({ hasModel, collected }) => hasModel && !collected)) return "ENROLLED";
  if (profiles.some(({ hasModel }) => hasModel)) return "GUARDED";
  return profiles.some(({ collected }) => collected) ? "COLLECTING" : "NONE";
}

function sharesCollected({ hasModel, collected }: ProfileFacts): number[] {
  if (hasModel) return [1];
  return Object.entries(collected ?? {}).map(
    ([key, amount]) => amount / ENOUGH_TO_TRAIN[parseSlotKey(key).signal],
  );
}
