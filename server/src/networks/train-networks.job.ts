import { In } from "typeorm";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { JobContext } from "../jobs/job-context.js";
import type { JobData } from "../jobs/job-requests.js";
import { addModelVersions } from "../models/models.service.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { claimProfile } from "../profiles/profiles.service.js";
import type { FittedVersion, ProfileTask } from "../training/fit-profile.js";
import { loadProfileTask, mayTrain } from "../training/load-profile-task.js";
import { TrainingJobRow } from "./networks.entity.js";
import type { TrainingGauge } from "./networks.thread.js";
import { UNFINISHED } from "./training-jobs.js";

const MAX_ATTEMPTS = 3;
const REPORT_MS = 1_000;

interface Claim {
  job: TrainingJobRow;
  task: ProfileTask;
}

/** Trains the jobs of one tenant and family as one batch. No batch holds two tenants' samples. */
export async function trainNetworks(context: JobContext, jobs: JobData[]): Promise<void> {
  for (const tenantId of new Set(jobs.map((job) => job.tenantId))) {
    const ids = jobs.filter((job) => job.tenantId === tenantId).map(({ subjectId }) => subjectId);
    const due = await context.database.inTenant(tenantId, (tx) =>
      tx.manager.findBy(TrainingJobRow, { id: In(ids), status: UNFINISHED }),
    );
    for (const family of new Set(due.map((job) => job.family))) {
      await trainBatch(
        context,
        tenantId,
        family,
        due.filter((job) => job.family === family),
      );
    }
  }
}

async function trainBatch(
  context: JobContext,
  tenantId: string,
  family: string,
  jobs: TrainingJobRow[],
): Promise<void> {
  const { database, networks, stopping } = context;
  const { backend, training } = await networks.start();
  const claims: Claim[] = [];
  for (const job of jobs) {
    const claimed = await database.inTenant(tenantId, (tx) =>
      claim(tx, context, job, `${backend.name} on ${backend.device}`),
    );
    if (claimed) claims.push(claimed);
  }
  if (claims.length === 0) return;

  const gauge = {
    progress: new Float32Array(new SharedArrayBuffer(4)),
    canceled: new Uint8Array(new SharedArrayBuffer(1)),
  };
  const report = () => database.inTenant(tenantId, (tx) => reportProgress(tx, claims, gauge));
  // A report that fails is made up for by the next.
  const timer = setInterval(() => report().catch(() => {}), REPORT_MS);
  try {
    const fitted = await training.run("fitNetworks", {
      family,
      tasks: claims.map(({ task }) => task),
      gauge,
    });
    for (const [index, { job }] of claims.entries()) {
      await database.inTenant(tenantId, (tx) => finish(tx, context, job, fitted[index] ?? []));
    }
  } catch (error) {
    if (gauge.canceled[0]) return;
    // Being stopped is no fault of the job's, and does not count as an attempt.
    const note = stopping.aborted
      ? { attempts: () => "attempts - 1" }
      : { error: (error as Error).message };
    await database.inTenant(tenantId, (tx) =>
      tx.manager.update(TrainingJobRow, stillRunning(claims), note),
    );
    throw error;
  } finally {
    clearInterval(timer);
  }
}

/** A job that is handed out while it counts as running has lost its worker, and is taken over. */
async function claim(
  tx: TenantTransaction,
  context: JobContext,
  job: TrainingJobRow,
  backend: string,
): Promise<Claim | null> {
  const asRead = { id: job.id, attempts: job.attempts, status: UNFINISHED };
  const profile = await tx.manager.findOneByOrFail(ProfileRow, { id: job.profileId });
  if (job.attempts >= MAX_ATTEMPTS) {
    await tx.manager.update(TrainingJobRow, asRead, {
      status: "FAILED",
      error: job.error ?? "Its worker stopped each time.",
    });
    return null;
  }
  if (!(await mayTrain(tx, profile))) {
    await tx.manager.update(TrainingJobRow, asRead, { status: "CANCELED" });
    return null;
  }
  const start = {
    status: "RUNNING",
    attempts: job.attempts + 1,
    progress: 0,
    backend,
    heardAt: tx.now,
  } as const;
  if (!(await tx.manager.update(TrainingJobRow, asRead, start)).affected) return null;
  return {
    job: { ...job, ...start },
    task: await loadProfileTask(tx, context, profile, job.family),
  };
}

async function reportProgress(
  tx: TenantTransaction,
  claims: Claim[],
  gauge: TrainingGauge,
): Promise<void> {
  const { affected } = await tx.manager.update(TrainingJobRow, stillRunning(claims), {
    progress: gauge.progress[0],
    heardAt: tx.now,
  });
  if (affected === 0) gauge.canceled[0] = 1;
}

async function finish(
  tx: TenantTransaction,
  { keyring }: JobContext,
  job: TrainingJobRow,
  versions: FittedVersion[],
): Promise<void> {
  const profile = await claimProfile(tx, job.profileId);
  const done = { status: "DONE", progress: 1, error: null } as const;
  if (!(await tx.manager.update(TrainingJobRow, stillRunning([{ job }]), done)).affected) return;
  await addModelVersions(tx, await keyring.cipherOf(tx), profile, versions);
}

/** Leaves out a job that was canceled, or taken over by another worker. */
function stillRunning(claims: Pick<Claim, "job">[]) {
  return claims.map(({ job: { id, attempts } }) => ({ id, attempts, status: "RUNNING" as const }));
}
