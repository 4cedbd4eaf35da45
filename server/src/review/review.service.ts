import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { ALL_ORIGINS, unlearnSession } from "../learning/unlearn.js";
import { claimProfilesOf } from "../profiles/profiles.service.js";
import { lockForFraudElsewhere, observe } from "../sessions/observe.js";
import { SessionRow } from "../sessions/session.entity.js";
import { claimSession, loadSession, type SessionView } from "../sessions/session-view.js";
import { standingOf } from "../sessions/standing.js";
import { rebuildWhatIsShared } from "../training/rebuild-shared.js";
import { ReviewRow } from "./review.entity.js";

/** Locks the user on each of their devices, and takes all that the session taught out of every model. */
export async function markAsFraud(tx: TenantTransaction, sessionId: string): Promise<SessionView> {
  const profileIds = await claimProfilesOf(tx, {
    userId: (await loadSession(tx, sessionId)).userId,
  });
  const view = await loadSession(tx, sessionId);
  const { id, userId, deviceId, profileId } = view;
  if (view.markedAsFraudAt) return view;
  await tx.manager.update(
    SessionRow,
    { id },
    { teaches: false, enrollmentId: null, markedAsFraudAt: tx.now },
  );
  await unlearnSession(tx, view, ALL_ORIGINS);
  tx.emit({ type: "MARKED_AS_FRAUD", sessionId: id, userId, deviceId });

  for (const other of profileIds.filter((each) => each !== profileId))
    await lockForFraudElsewhere(tx, other, view.policy);
  const locked = await observe(tx, view, { kind: "fraud" });
  const { reasons } = standingOf(locked, tx.now.getTime());
  await tx.query(
    `INSERT INTO reviews (tenant_id, id, status, state, reasons, by_samples, opened_at)
     VALUES ($1, $2, 'FRAUD', 'LOCK', $3, false, $4)
     ON CONFLICT (tenant_id, id) DO UPDATE SET status = 'FRAUD'`,
    [tx.tenantId, id, JSON.stringify(reasons), tx.now],
  );
  if (await mayHaveEnrolled(tx, view)) await rebuildWhatIsShared(tx, userId, [profileId]);
  return locked;
}

/** By its time, since its samples may have left the profile and still be in a shared space. */
async function mayHaveEnrolled(tx: TenantTransaction, { profileId, startedAt }: SessionView) {
  const enrollments = await tx.query(
    `SELECT FROM enrollment_sessions
     WHERE profile_id = $1 AND $2 BETWEEN opened_at AND coalesce(ended_at, 'infinity')`,
    [profileId, startedAt],
  );
  return enrollments.length > 0;
}

/** Leaves open doubt alone, which may by now stem from a later session. */
export async function markAsOwner(tx: TenantTransaction, sessionId: string): Promise<SessionView> {
  const { id, userId, deviceId } = await claimSession(tx, sessionId);
  if (!(await tx.manager.update(ReviewRow, { id }, { status: "OWNER" })).affected)
    throw new ApiError("REVIEW_NOT_FOUND", "No doubt arose in this session.");
  await tx.manager.update(SessionRow, { id }, { markedAsFraudAt: null });
  tx.emit({ type: "MARKED_AS_OWNER", sessionId: id, userId, deviceId });
  return loadSession(tx, id);
}

export async function setLock(tx: TenantTransaction, sessionId: string, kind: "lock" | "unlock") {
  const view = await claimSession(tx, sessionId);
  const { id, userId, deviceId } = view;
  // Nothing is learned from a session that a person has had to judge.
  await tx.manager.update(SessionRow, { id }, { teaches: false, enrollmentId: null });
  const type = kind === "lock" ? "LOCKED_IN_REVIEW" : "UNLOCKED_IN_REVIEW";
  tx.emit({ type, sessionId: id, userId, deviceId });
  return observe(tx, view, { kind });
}
