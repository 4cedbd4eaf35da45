import { In } from "typeorm";
import { updateRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { endEnrollmentIfDue } from "../enrollment/enrollment.service.js";
import { StreamRow } from "../ingest/batch.entity.js";
import { claimProfilesOf } from "../profiles/profiles.service.js";
import { requestTraining } from "../training/request-training.js";
import { type SessionEnd, SessionRow } from "./session.entity.js";
import { loadUnendedSessions, type SessionView } from "./session-view.js";
import { endOf } from "./standing.js";

/** Records the end of sessions whose profiles are claimed. One that went idle ends as idle. */
export async function endSessions(
  tx: TenantTransaction,
  views: SessionView[],
  reason: SessionEnd,
): Promise<void> {
  const ends = views.map((view) => {
    const end = endOf(view, tx.now.getTime()) ?? { at: tx.now, reason };
    return { id: view.id, endedAt: end.at, endReason: end.reason };
  });
  await updateRows(tx, SessionRow, ends);
  await tx.manager.delete(StreamRow, { sessionId: In(views.map(({ id }) => id)) });
  for (const { id: sessionId, profileId, userId, deviceId, enrollment } of views) {
    tx.emit({ type: "SESSION_ENDED", sessionId, userId, deviceId });
    if (!enrollment) continue;
    if (enrollment.progress.bytesSinceTraining > 0) await requestTraining(tx, [profileId]);
    await endEnrollmentIfDue(tx, { id: profileId, userId, deviceId });
  }
}

export async function endSessionsOf(
  tx: TenantTransaction,
  where: { userId: string } | { deviceId: string },
  reason: SessionEnd,
): Promise<void> {
  const ids = await claimProfilesOf(tx, where);
  await endSessions(tx, await loadUnendedSessions(tx, ids), reason);
}
