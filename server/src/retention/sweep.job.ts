import type { TenantTransaction } from "../database/tenant-transaction.js";
import { endEnrollmentIfDue, MAX_ENROLLMENT_MS } from "../enrollment/enrollment.service.js";
import type { JobData, JobRequest } from "../jobs/job-requests.js";
import { releaseHeldSamples } from "../learning/held-samples.js";
import { SESSION_IDLE_MS } from "../limits.js";
import { claimProfile } from "../profiles/profiles.service.js";
import type { Services } from "../services.js";
import { endSessions } from "../sessions/end-sessions.js";
import { loadUnendedSessions } from "../sessions/session-view.js";
import { endOf } from "../sessions/standing.js";
import { TenantRow } from "../tenants/tenant.entity.js";
import { deleteExpired } from "./expired.js";
import { ago } from "./in-parts.js";
import { eraseInactiveUsers } from "./inactive-users.js";

const WORKER_SILENCE_MS = 60_000;

/** Does for one tenant what the passing of time calls for. */
export async function sweepTenant(services: Services, { tenantId }: JobData): Promise<void> {
  const { dataSource, database } = services;
  if (!(await dataSource.manager.existsBy(TenantRow, { id: tenantId }))) return;
  for (const { id } of await database.inTenant(tenantId, findOverdueProfiles)) {
    await database.inTenant(tenantId, (tx) => settleProfile(tx, id));
  }
  await database.inTenant(tenantId, requeueLostTraining);
  await deleteExpired(services, tenantId);
  await eraseInactiveUsers(services, tenantId);
}

function findOverdueProfiles(tx: TenantTransaction): Promise<{ id: string }[]> {
  return tx.query(
    `SELECT profile_id AS id FROM sessions WHERE ended_at IS NULL AND last_seen_at <= $1
     UNION SELECT profile_id FROM vouched_samples WHERE held_until <= $3
     UNION
     SELECT profile_id FROM enrollment_sessions e WHERE ended_at IS NULL AND opened_at <= $2
       AND EXISTS (SELECT FROM model_versions WHERE profile_id = e.profile_id AND status = 'ACTIVE')`,
    [ago(tx, SESSION_IDLE_MS), ago(tx, MAX_ENROLLMENT_MS), tx.now],
  );
}

async function settleProfile(tx: TenantTransaction, profileId: string): Promise<void> {
  const profile = await claimProfile(tx, profileId);
  const sessions = await loadUnendedSessions(tx, [profileId]);
  const idle = sessions.filter((view) => endOf(view, tx.now.getTime()));
  await endSessions(tx, idle, "IDLE");
  await releaseHeldSamples(tx, profileId);
  if (idle.length === sessions.length) await endEnrollmentIfDue(tx, profile);
}

/** A job that used up its retries leaves its work marked as due. */
async function requeueLostTraining(tx: TenantTransaction): Promise<void> {
  const due = await tx.query<JobRequest>(
    `SELECT 'train-profile' AS queue, id AS "subjectId" FROM profiles
     WHERE training_requested > training_done
     UNION ALL SELECT 'build-space', id FROM shared_spaces WHERE status = 'TRAINING'
     UNION ALL SELECT 'train-detector', id FROM minor_detectors WHERE status = 'TRAINING'
     UNION ALL SELECT 'train-networks', id FROM training_jobs
     WHERE status = 'QUEUED' OR (status = 'RUNNING' AND heard_at < $1)`,
    [ago(tx, WORKER_SILENCE_MS)],
  );
  for (const job of due) tx.enqueue(job);
}
