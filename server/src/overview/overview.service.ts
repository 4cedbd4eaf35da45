import type { SessionState } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { selectLiveSessions } from "../sessions/live-sessions.js";
import type { EerSpread, SetupProgress, StateCount } from "./overview.types.js";

const STATES: SessionState[] = ["ALLOW", "UNKNOWN", "LEARNING", "CHALLENGE", "LOCK"];
const BINS = 20;
/** The error of guessing. The last bin takes whatever is worse. */
const CHANCE = 0.5;

export async function countLiveSessions(tx: TenantTransaction): Promise<StateCount[]> {
  const { sql, parameters } = selectLiveSessions(tx.now);
  const counts = await tx.query<StateCount>(
    `SELECT state, count(*)::int AS sessions FROM (${sql}) live GROUP BY state`,
    parameters,
  );
  return STATES.map(
    (state) => counts.find((each) => each.state === state) ?? { state, sessions: 0 },
  );
}

export async function readEerSpread(tx: TenantTransaction): Promise<EerSpread> {
  const counts = await tx.query<{ bin: number; users: number }>(
    `SELECT least(width_bucket(eer, 0, $1, $2), $2) - 1 AS bin, count(*)::int AS users
     FROM user_errors GROUP BY 1`,
    [CHANCE, BINS],
  );
  const [summary] = await tx.query<Omit<EerSpread, "bins">>(
    `SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY eer) AS median, count(*)::int AS measured,
       (SELECT count(*)::int FROM users) AS users FROM user_errors`,
  );
  const bins = Array.from({ length: BINS }, (_, bin) => ({
    from: (bin * CHANCE) / BINS,
    to: ((bin + 1) * CHANCE) / BINS,
    users: counts.find((each) => each.bin === bin)?.users ?? 0,
  }));
  return { median: null, measured: 0, users: 0, ...summary, bins };
}

/** A later step proves the earlier ones, whose traces may have expired. */
export async function readSetupProgress(tx: TenantTransaction): Promise<SetupProgress> {
  const has = async (rows: string) => (await tx.query(`SELECT FROM ${rows} LIMIT 1`)).length > 0;
  const sessionScored = await has("risk_scores");
  const modelTrained = sessionScored || (await has("model_versions WHERE status = 'ACTIVE'"));
  const samplesReceived = modelTrained || (await has("sessions WHERE covered_ms > 0"));
  const sessionStarted = samplesReceived || (await has("sessions"));
  return { sessionStarted, samplesReceived, modelTrained, sessionScored };
}
