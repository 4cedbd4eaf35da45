import { groupBy, mean, quantile, standard } from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { inputsOf, readPolicy } from "../tenants/policy.js";
import type { FamilyComparison, FamilyRole, Quartiles } from "./comparison.types.js";

export const SAMPLE = { profiles: 300, sessions: 200, scoresPerSession: 100 };
/** The profiles are those of the newest sessions, since the newest profiles have no model yet. */
const SESSIONS_SEARCHED = 5_000;

interface Line {
  family: string;
  signal: Signal;
}

interface UserModel extends Line {
  userId: string;
  eer: number | null;
  standardEer: number | null;
}

/** Compares the policy's families on a sample of fixed size, however large the tenant is. */
export async function compareFamilies(tx: TenantTransaction): Promise<FamilyComparison[]> {
  const { family: chosen, shadowFamilies } = await readPolicy(tx);
  const profiles = await sampleProfiles(tx);
  const models = await readModels(
    tx,
    profiles.map(({ id }) => id),
  );
  const sessions = await countSessions(tx);
  const usersSampled = new Set(profiles.map(({ userId }) => userId)).size;

  const roleOf = ({ family, signal }: Line): FamilyRole => {
    const active = inputsOf(chosen).includes(signal) ? chosen : standard.name;
    if (family === active) return "ACTIVE";
    return family === standard.name ? "STAND_IN" : "SHADOW";
  };
  return [...new Set([standard.name, chosen, ...shadowFamilies])]
    .flatMap((family) => inputsOf(family).map((signal) => ({ family, signal })))
    .map((line) => {
      const role = roleOf(line);
      const isOwn = ({ family, signal }: Line) => family === line.family && signal === line.signal;
      const counts = sessions.find((each) => isOwn(each) && each.shadow === (role === "SHADOW"));
      return {
        ...line,
        role,
        usersSampled,
        ...summarizeUsers(models.filter(isOwn)),
        sessionsScored: counts?.scored ?? 0,
        sessionsChallenged: counts?.challenged ?? 0,
      };
    });
}

function sampleProfiles(tx: TenantTransaction) {
  return tx.query<{ id: string; userId: string }>(
    `SELECT id, (SELECT user_id FROM profiles WHERE id = seen.id) AS "userId" FROM (
       SELECT profile_id AS id FROM (SELECT id, profile_id FROM sessions ORDER BY id DESC LIMIT $1) s
       GROUP BY profile_id ORDER BY max(s.id::text) DESC LIMIT $2) seen`,
    [SESSIONS_SEARCHED, SAMPLE.profiles],
  );
}

function readModels(tx: TenantTransaction, profileIds: string[]) {
  return tx.query<UserModel>(
    `SELECT p.user_id AS "userId", family, signal, eer,
       max(eer) FILTER (WHERE family = $2) OVER (PARTITION BY p.id, signal, context) AS "standardEer"
     FROM profiles p, LATERAL (
       SELECT family, signal, context, max((errors->'eer'->>'value')::float8) AS eer
       FROM model_versions WHERE profile_id = p.id AND status = 'ACTIVE' GROUP BY 1, 2, 3) own
     WHERE p.id = ANY($1)`,
    [profileIds, standard.name],
  );
}

/** A family that decided is named by the models in the scores, and a shadow by its detector. */
function countSessions(tx: TenantTransaction) {
  return tx.query<Line & { shadow: boolean; scored: number; challenged: number }>(
    `SELECT family, signal, shadow, count(*)::int AS scored,
       count(*) FILTER (WHERE challenged)::int AS challenged
     FROM (SELECT id, profile_id, shadows FROM sessions ORDER BY id DESC LIMIT $1) s, LATERAL (
       SELECT family, signal, false AS shadow, bool_or(doubted) AS challenged
       FROM (SELECT model_version_ids AS ids, bool_or(state IN ('CHALLENGE', 'LOCK')) AS doubted
         FROM (SELECT model_version_ids, state FROM risk_scores
           WHERE session_id = s.id ORDER BY id DESC LIMIT $2) newest GROUP BY 1) scores
       JOIN model_versions m ON m.profile_id = s.profile_id AND ids ? m.id::text GROUP BY 1, 2
       UNION ALL
       SELECT key, signal, true, value->'doubt'->>'open' IS NOT NULL
       FROM jsonb_each(s.shadows), jsonb_array_elements_text(value->'signals') heard (signal)) own
     GROUP BY 1, 2, 3`,
    [SAMPLE.sessions, SAMPLE.scoresPerSession],
  );
}

function summarizeUsers(models: UserModel[]) {
  const byUser = (some: UserModel[]) => [...groupBy(some, ({ userId }) => userId).values()];
  const measured = byUser(models.filter((each) => each.eer !== null && each.standardEer !== null));
  const spreadOf = (rate: "eer" | "standardEer") =>
    quartilesOf(measured.map((own) => mean(own.flatMap((model) => model[rate] ?? []))));
  return {
    usersWithModel: byUser(models).length,
    usersMeasured: measured.length,
    eer: spreadOf("eer"),
    standardEer: spreadOf("standardEer"),
  };
}

function quartilesOf(rates: number[]): Quartiles | null {
  if (rates.length === 0) return null;
  const at = (share: number) => quantile(rates, share);
  return { lower: at(0.25), median: at(0.5), upper: at(0.75) };
}
