import { LessThan, Not } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { TrainingJobRow } from "../networks/networks.entity.js";
import { UNFINISHED } from "../networks/training-jobs.js";
import { STAND_IN_AFTER_MS } from "../networks/waiting-evidence.js";
import type { Services } from "../services.js";
import { readPolicy } from "../tenants/policy.js";
import { ago, DAY_MS, type Expiry, expireInParts } from "./in-parts.js";

const JOBS_KEPT_MS = 7 * DAY_MS;
const DELIVERIES_KEPT_MS = 30 * DAY_MS;

const HISTORY: Omit<Expiry, "keptMs">[] = [
  { table: "events", due: "occurred_at < $1", oldestFirst: "true ORDER BY cursor" },
  { table: "audit_entries", due: "occurred_at < $1", oldestFirst: "true ORDER BY id" },
  { table: "weight_changes", due: "changed_at < $1" },
  { table: "session_counts", due: "minute < $1" },
];

/** Deletes what has outlived the tenant's policy, the operator's settings or its use. */
export async function deleteExpired(services: Services, tenantId: string): Promise<void> {
  const { database, config } = services;
  const policy = await database.inTenant(tenantId, readPolicy);
  const batchMs = policy.batchRetentionMinutes * 60_000;
  const scoreMs = policy.scoreRetentionDays * DAY_MS;
  const historyMs = config.retention.historyDays * DAY_MS;
  const expiries: Expiry[] = [
    {
      table: "batches",
      due: `received_at < $1
        AND (SELECT ended_at FROM sessions WHERE id = batches.session_id) IS NOT NULL`,
      keptMs: batchMs,
    },
    // An open session keeps its receipts, or a batch sent again would count twice.
    {
      table: "batches",
      due: "received_at < $1 AND sealed_samples IS NOT NULL",
      keptMs: batchMs,
      set: "sealed_samples = NULL",
    },
    { table: "fingerprints", due: "expires_at < $1", keptMs: 0 },
    { table: "risk_scores", due: "scored_at < $1", keptMs: scoreMs },
    // One that is pending waits for its endpoint to resume, and goes with its event.
    {
      table: "webhook_deliveries",
      due: "created_at < $1 AND status <> 'PENDING'",
      keptMs: DELIVERIES_KEPT_MS,
      oldestFirst: "status <> 'PENDING' ORDER BY id",
    },
    // A session takes its scores along, which the policy may keep for longer.
    { table: "sessions", due: "ended_at < $1", keptMs: Math.max(historyMs, scoreMs) },
    ...HISTORY.map((rows) => ({ ...rows, keptMs: historyMs })),
  ];
  for (const expiry of expiries) await expireInParts(services, tenantId, expiry);
  await database.inTenant(tenantId, deleteLeftovers);
}

/** These are always few. */
async function deleteLeftovers(tx: TenantTransaction): Promise<void> {
  await tx.manager.delete(TrainingJobRow, {
    status: Not(UNFINISHED),
    createdAt: LessThan(ago(tx, JOBS_KEPT_MS)),
  });
  for (const table of ["network_tails", "worker_evidence"]) {
    await tx.query(
      `DELETE FROM ${table} t USING sessions s WHERE s.id = t.session_id AND s.ended_at < $1`,
      [ago(tx, STAND_IN_AFTER_MS)],
    );
  }
  await tx.query("DELETE FROM invitations WHERE expires_at < $1", [tx.now]);
  await tx.query(
    `DELETE FROM shared_spaces space WHERE status = 'RETIRED'
       AND NOT EXISTS (SELECT FROM model_versions WHERE shared_space_id = space.id)`,
  );
  await tx.query(
    `UPDATE webhook_endpoints SET sealed_previous_secret = NULL, previous_secret_until = NULL
     WHERE previous_secret_until < $1`,
    [tx.now],
  );
}
