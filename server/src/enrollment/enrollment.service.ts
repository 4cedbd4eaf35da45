import { IsNull } from "typeorm";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { ModelVersionRow } from "../models/model.entity.js";
import {
  claimNamedProfile,
  type ProfileIds,
  type ProfileName,
} from "../profiles/profiles.service.js";
import { requestTraining } from "../training/request-training.js";
import { type EnrollmentEnd, EnrollmentRow } from "./enrollment.entity.js";
import { NO_PROGRESS } from "./progress.js";

const MAX_ENROLLMENT_VISITS = 10;
export const MAX_ENROLLMENT_MS = 14 * 24 * 3_600_000;

/** Counts a strong login as a visit, and gives the enrollment that vouches for it, if any does. */
export async function vouchForVisit(
  tx: TenantTransaction,
  { id: profileId, userId, deviceId }: ProfileIds,
): Promise<string | null> {
  const latest = await findLatestEnrollment(tx, profileId);
  if (latest && !latest.endedAt) {
    await tx.manager.increment(EnrollmentRow, { id: latest.id }, "visits", 1);
    return latest.id;
  }
  if (latest && !latest.resetAt) return null;

  const id = newId();
  await tx.manager.insert(EnrollmentRow, {
    tenantId: tx.tenantId,
    id,
    profileId,
    visits: 1,
    progress: NO_PROGRESS,
    openedAt: tx.now,
  });
  tx.emit({ type: "ENROLLMENT_OPENED", userId, deviceId });
  return id;
}

/** Called between visits, on a claimed profile. */
export async function endEnrollmentIfDue(tx: TenantTransaction, profile: ProfileIds) {
  const profileId = profile.id;
  const open = await tx.manager.findOneBy(EnrollmentRow, { profileId, endedAt: IsNull() });
  if (!open) return;
  const overTime = hasRunOutOfTime(open.openedAt.getTime(), tx.now.getTime());
  if (!overTime && open.visits < MAX_ENROLLMENT_VISITS) return;
  if (await tx.manager.existsBy(ModelVersionRow, { profileId, status: "ACTIVE" })) {
    await recordEnd(tx, profile, open, overTime ? "TIME" : "VISITS");
  }
}

export function hasRunOutOfTime(openedAt: number, now: number): boolean {
  return now - openedAt >= MAX_ENROLLMENT_MS;
}

export async function endEnrollment(tx: TenantTransaction, name: ProfileName) {
  const profile = await claimNamedProfile(tx, name);
  const latest = await findLatestEnrollment(tx, profile.id);
  if (!latest) {
    throw new ApiError("ENROLLMENT_NOT_FOUND", "This profile has not started to enroll.");
  }
  return latest.endedAt ? latest : recordEnd(tx, profile, latest, "BACKEND");
}

export function findLatestEnrollment(tx: TenantTransaction, profileId: string) {
  return tx.manager.findOne(EnrollmentRow, { where: { profileId }, order: { id: "DESC" } });
}

async function recordEnd(
  tx: TenantTransaction,
  { id: profileId, userId, deviceId }: ProfileIds,
  enrollment: EnrollmentRow,
  endReason: EnrollmentEnd,
): Promise<EnrollmentRow> {
  const end = { endedAt: tx.now, endReason };
  await tx.manager.update(EnrollmentRow, { id: enrollment.id }, end);
  await requestTraining(tx, [profileId]);
  tx.emit({ type: "ENROLLMENT_ENDED", userId, deviceId });
  return { ...enrollment, ...end };
}
