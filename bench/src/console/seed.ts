import { NO_DOUBT, NO_TRUST, slotKey, summarizeErrors } from "@stillme/ml/core";
import pg from "pg";

export const SESSIONS_PER_USER = 5;
export const SCORES_PER_SESSION = 10;
const LIVE_SHARE = 0.01;

/** Ordered like the real ones: a kind of row, and its number. */
const idOf = (kind: number, number: string) =>
  `('0000000${kind}00007000800' || lpad(to_hex(${number}), 13, '0'))::uuid`;
const [user, device, profile, session] = [1, 2, 3, 4].map((kind) => (n: string) => idOf(kind, n));
const json = (value: unknown) => `${pg.escapeLiteral(JSON.stringify(value))}::jsonb`;

export const sessionId = (number: number) =>
  `00000004-0000-7000-8000-${number.toString(16).padStart(12, "0")}`;

/**
 * Writes a month of a tenant's made-up rows straight into the tables, since scoring millions of
 * batches would take hours. They have the sizes of real rows, and no samples or model parameters.
 */
export async function seed(client: pg.Client, tenantId: string, users: number): Promise<void> {
  const sessions = SESSIONS_PER_USER * users;
  const fill = (table: string, rows: number, columns: Record<string, string>) =>
    client.query(
      `INSERT INTO ${table} (tenant_id, ${Object.keys(columns)})
       SELECT '${tenantId}', ${Object.values(columns)} FROM generate_series(0, ${rows - 1}) n`,
    );
  const timeOf = (n: string) => `now() - interval '30 days' * (1 - (${n})::float8 / ${sessions})`;
  const isLive = `n >= ${sessions * (1 - LIVE_SHARE)}`;
  const scores = (from: number) =>
    Array.from({ length: 10 }, () => Array.from({ length: 20 }, () => from + 4 * Math.random()));
  const reasons = json(["The last minute's behavior matches the owner's."]);

  // Without foreign keys' checks, which are most of the time.
  await client.query("SET session_replication_role = replica");
  await fill("users", users, {
    id: user("n"),
    external_id: "'customer-' || md5(n::text)",
    consented_at: "now()",
    created_at: timeOf("n"),
    last_login_at: timeOf(`n + ${sessions - users}`),
  });
  await fill("devices", users, { id: device("n"), external_id: "'d' || n", created_at: "now()" });
  await fill("profiles", users, {
    id: profile("n"),
    user_id: user("n"),
    device_id: device("n"),
    revision: "0",
    doubt: json(NO_DOUBT),
    waiting_evidence: "'[]'",
    is_further_device: "false",
    training_requested: "1",
    training_done: "1",
    created_at: "now()",
  });
  await fill("enrollment_sessions", users, {
    id: idOf(5, "n"),
    profile_id: profile("n"),
    visits: "10",
    progress: json({ collected: { [slotKey({ signal: "motion", context: "moving" })]: 120 } }),
    opened_at: "now()",
    ended_at: "CASE WHEN n % 10 > 0 THEN now() END",
  });
  await fill("model_versions", 2 * users, {
    id: idOf(6, "n"),
    profile_id: profile("n / 2"),
    family: "'standard'",
    signal: "'motion'",
    context: "'moving'",
    shared_space_id: `CASE WHEN n % 2 = 1 THEN ${idOf(7, "0")} END`,
    status: "'ACTIVE'",
    amount: "120",
    inputs_digest: "md5(n::text)",
    trained_through: idOf(6, "n"),
    errors: `CASE WHEN n % 2 = 1 THEN ${json(summarizeErrors(scores(-1), scores(-3)))} END`,
    created_at: "now()",
  });
  await fill("user_errors", users, {
    user_id: user("n"),
    model_version_id: idOf(6, "2 * n + 1"),
    eer: "random() * random() / 2",
  });
  await fill("sessions", sessions, {
    id: session("n"),
    profile_id: profile(`n % ${users}`),
    clock: "'LIVE'",
    skew_ms: "0",
    covered_ms: "40000",
    trust: json(NO_TRUST),
    shadows: "'{}'",
    teaches: "false",
    age_flag: "'UNKNOWN'",
    started_at: timeOf("n"),
    // Ahead, so that they are still open when the rest has been written.
    last_seen_at: `CASE WHEN ${isLive} THEN now() + interval '1 day' ELSE ${timeOf("n")} END`,
    ended_at: `CASE WHEN NOT ${isLive} THEN ${timeOf("n")} END`,
    end_reason: `CASE WHEN NOT ${isLive} THEN 'BACKEND' END`,
  });
  await fill("risk_scores", SCORES_PER_SESSION * sessions, {
    session_id: session(`n / ${SCORES_PER_SESSION}`),
    id: idOf(8, "n"),
    risk: "random()",
    state: "'ALLOW'",
    parts: json({ motion: 2.5 }),
    reasons,
    model_version_ids: `jsonb_build_array(${idOf(6, `2 * (n / ${SCORES_PER_SESSION} % ${users}) + 1`)})`,
    scored_at: timeOf(`n / ${SCORES_PER_SESSION}`),
  });
  await fill("events", 2 * sessions, {
    cursor: "n + 1",
    type: "'STATE_CHANGED'",
    user_id: user(`n / 2 % ${users}`),
    session_id: session("n / 2"),
    state: "'ALLOW'",
    reasons,
    monitored: "false",
    occurred_at: timeOf("n / 2"),
  });
  await fill("reviews", sessions / 20, {
    id: session("20 * n"),
    status: "(ARRAY['OPEN', 'PASSED', 'PASSED', 'FRAUD'])[1 + n % 4]",
    state: "(ARRAY['CHALLENGE', 'CHALLENGE', 'LOCK'])[1 + n % 3]",
    reasons,
    by_samples: "true",
    opened_at: timeOf("20 * n"),
  });
  await fill("assessments", sessions, {
    id: idOf(9, "n"),
    session_id: session("n"),
    action: "'payment'",
    reference: "'tx-' || n",
    decision: "'PROCEED'",
    recorded_decision: "'PROCEED'",
    state: "'ALLOW'",
    verified: "false",
    reasons,
    assessed_at: timeOf("n"),
  });
  await fill("session_counts", 30 * 24 * 60, {
    minute: "date_trunc('minute', now()) - n * interval '1 minute'",
    started: "12",
    guarded: "11",
  });
  await fill("training_jobs", users / 10, {
    id: idOf(1, "n"),
    profile_id: profile("n"),
    family: "'deepauthen'",
    status: "'DONE'",
    attempts: "1",
    progress: "1",
    created_at: "now()",
  });
  await fill("audit_entries", users / 10, {
    id: idOf(1, "n"),
    action: "'markAsOwner'",
    actor_kind: "'KEY'",
    actor_name: "'first key'",
    user_id: user("n"),
    occurred_at: "now()",
  });
  await fill("webhook_endpoints", 1, {
    id: session("0"),
    url: "'https://bank.example/stillme'",
    status: "'PAUSED'",
    cursor: "0",
    sealed_secret: "''",
    created_at: "now()",
  });
  await fill("webhook_deliveries", users, {
    id: idOf(1, "n"),
    endpoint_id: session("0"),
    event_cursor: "n + 1",
    status: "CASE WHEN n % 1000 = 0 THEN 'FAILED' ELSE 'DELIVERED' END",
    failures: "0",
    attempts: json([{ at: 0, durationMs: 40, responseStatus: 200 }]),
    created_at: "now()",
  });
  await client.query("VACUUM ANALYZE");
}
