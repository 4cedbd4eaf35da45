import { NO_TRUST } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { admitDevice } from "../devices/devices.service.js";
import { endEnrollmentIfDue, vouchForVisit } from "../enrollment/enrollment.service.js";
import { releaseHeldSamples } from "../learning/held-samples.js";
import { countSession } from "../overview/session-counts.js";
import { claimOrCreateProfile, isUserInDoubt } from "../profiles/profiles.service.js";
import { requestRefitIfStale } from "../training/request-training.js";
import { UserRow } from "../users/user.entity.js";
import { saveUser } from "../users/users.service.js";
import { endSessions } from "./end-sessions.js";
import { observe } from "./observe.js";
import { type SessionClock, SessionRow } from "./session.entity.js";
import { claimSession, loadSession, type SessionView } from "./session-view.js";
import { decisionStateOf, requireOpen } from "./standing.js";
import { emitStateChanges } from "./state-changes.js";

export interface Login {
  user: string;
  device: string;
  deviceName?: string | null;
  consent?: boolean | null;
  enroll?: boolean | null;
  clock?: SessionClock | null;
}

/** Null for a user without consent. That is no exception, since a withdrawal must still commit. */
export async function startSession(
  tx: TenantTransaction,
  login: Login,
): Promise<SessionView | null> {
  if (!login.consent && !(await tx.manager.existsBy(UserRow, { externalId: login.user })))
    return null;
  const user = await saveUser(tx, login.user, { consent: login.consent });
  if (!user.consentedAt) return null;
  const deviceId = await admitDevice(tx, login.device, login.deviceName);
  const profile = await claimOrCreateProfile(tx, user.id, deviceId);
  await endEnrollmentIfDue(tx, profile);
  await releaseHeldSamples(tx, profile.id);
  await requestRefitIfStale(tx, profile.id);

  const strong = login.enroll === true && !(await isUserInDoubt(tx, user.id));
  const id = newId();
  await tx.manager.insert(SessionRow, {
    tenantId: tx.tenantId,
    id,
    profileId: profile.id,
    enrollmentId: strong ? await vouchForVisit(tx, profile) : null,
    clock: login.clock ?? "LIVE",
    skewMs: 0,
    coveredMs: 0,
    trust: NO_TRUST,
    shadows: {},
    teaches: false,
    ageFlag: "UNKNOWN",
    startedAt: tx.now,
    lastSeenAt: tx.now,
  });
  // A strong login is what a challenge would have asked for, had the doubt been enforced.
  const clears = strong && profile.doubt.monitored;
  const view = await observe(
    tx,
    await loadSession(tx, id),
    clears ? { kind: "challenge", passed: true } : { kind: "login", strong },
  );
  // Listeners hear of a session that is born in doubt as they would of any other.
  if (view.doubt.open)
    emitStateChanges(tx, view, [{ from: "UNKNOWN", to: view.doubt.open }], { inherited: true });
  await tx.query("UPDATE users SET last_login_at = $2 WHERE id = $1", [user.id, tx.now]);
  await countSession(tx, !decisionStateOf(view, tx.now.getTime()).learning);
  return view;
}

/** Keeps an open session from going idle. */
export async function renewSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  requireOpen(await claimSession(tx, id), tx.now.getTime());
  await tx.manager.update(SessionRow, { id }, { lastSeenAt: tx.now });
  return loadSession(tx, id);
}

export async function endSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  const view = await claimSession(tx, id);
  if (!view.endedAt) await endSessions(tx, [view], "BACKEND");
  return loadSession(tx, id);
}
