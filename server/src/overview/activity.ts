import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { Activity, ActivityCounts, Period } from "./overview.types.js";
import { wilsonInterval } from "./wilson.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const STEPS: Record<Period, { steps: number; stepMs: number }> = {
  HOUR: { steps: 60, stepMs: MINUTE },
  DAY: { steps: 24, stepMs: HOUR },
  WEEK: { steps: 28, stepMs: 6 * HOUR },
  MONTH: { steps: 30, stepMs: 24 * HOUR },
};
const NOTHING: ActivityCounts = {
  sessions: 0,
  guarded: 0,
  challenges: 0,
  locks: 0,
  falseChallenges: 0,
  undecided: 0,
  frauds: 0,
};

/** The period that ends with the current step. Steps are aligned to UTC. */
export async function readActivity(tx: TenantTransaction, period: Period): Promise<Activity> {
  const { steps, stepMs } = STEPS[period];
  const start = (Math.floor(tx.now.getTime() / stepMs) + 1 - steps) * stepMs;
  const stepOf = (time: string) => `date_bin($2, ${time}, $1) AS "from"`;
  const read = (sql: string) =>
    tx.query<Partial<ActivityCounts> & { from: Date }>(sql, [new Date(start), `${stepMs} ms`]);
  const rows = [
    ...(await read(
      `SELECT ${stepOf("minute")}, sum(started)::int AS sessions, sum(guarded)::int AS guarded
       FROM session_counts WHERE minute >= $1 GROUP BY 1`,
    )),
    ...(await read(
      `SELECT ${stepOf("opened_at")},
         count(*) FILTER (WHERE state = 'CHALLENGE')::int AS challenges,
         count(*) FILTER (WHERE state = 'LOCK')::int AS locks,
         count(*) FILTER (WHERE by_samples AND status IN ('PASSED', 'OWNER'))::int AS "falseChallenges",
         count(*) FILTER (WHERE by_samples AND status = 'OPEN')::int AS undecided,
         count(*) FILTER (WHERE status = 'FRAUD')::int AS frauds
       FROM reviews WHERE opened_at >= $1 GROUP BY 1`,
    )),
  ];
  const total = sumOf(rows);
  const { falseChallenges, undecided } = total;
  // A session that began unguarded, or before the period, can still be challenged in it.
  const owners = Math.max(total.guarded - total.frauds - undecided, falseChallenges);
  return {
    stepMs,
    steps: Array.from({ length: steps }, (_, step) => {
      const from = start + step * stepMs;
      return { ...sumOf(rows.filter((row) => row.from.getTime() === from)), from: new Date(from) };
    }),
    total,
    ownerSessions: owners,
    falseChallengeRate: wilsonInterval(falseChallenges, owners),
    highestRate: wilsonInterval(falseChallenges + undecided, owners + undecided),
  };
}

function sumOf(rows: Partial<ActivityCounts>[]): ActivityCounts {
  const sum = { ...NOTHING };
  for (const name of Object.keys(sum) as (keyof ActivityCounts)[])
    for (const row of rows) sum[name] += row[name] ?? 0;
  return sum;
}
