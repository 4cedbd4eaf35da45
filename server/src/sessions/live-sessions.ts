import { standard } from "@stillme/ml/core";
import { MAX_ENROLLMENT_MS } from "../enrollment/enrollment.service.js";
import { SESSION_IDLE_MS } from "../limits.js";
import { userInDoubtSql } from "../profiles/profiles.service.js";

export function idleBefore(now: Date): Date {
  return new Date(now.getTime() - SESSION_IDLE_MS);
}

/**
 * The open sessions with their decided states, for counting thousands in the database. It must say
 * what `standingOf` says, and a test compares the two.
 */
export function selectLiveSessions(now: Date): { sql: string; parameters: unknown[] } {
  const sql = `
    SELECT s.id, p.user_id, CASE
      WHEN p.doubt->>'open' IS NOT NULL THEN p.doubt->>'open'
      WHEN (SELECT true FROM model_versions
            WHERE profile_id = p.id AND status = 'ACTIVE' AND family = $3 LIMIT 1) IS NULL THEN 'LEARNING'
      WHEN s.enrollment_id IS NOT NULL
        AND (SELECT ended_at IS NULL AND opened_at > $4 FROM enrollment_sessions WHERE id = s.enrollment_id)
        AND NOT ${userInDoubtSql("p.user_id")} THEN 'LEARNING'
      WHEN (s.trust->>'allowUntil')::float8 > $2 + s.skew_ms THEN 'ALLOW'
      ELSE 'UNKNOWN' END AS state
    FROM sessions s JOIN profiles p ON p.id = s.profile_id
    WHERE s.ended_at IS NULL AND s.last_seen_at > $1`;
  const enrollingSince = new Date(now.getTime() - MAX_ENROLLMENT_MS);
  return { sql, parameters: [idleBefore(now), now.getTime(), standard.name, enrollingSince] };
}
