import { NO_TRUST, step } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { admitDevice } from "../devices/devices.service.js";
import { endEnrollmentIfDue, vouchForVisit } from "../enrollment/enrollment.service.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { claimOrCreateProfile, isUserInDoubt } from "../profiles/profiles.service.js";
import { requestRefitIfStale } from "../training/request-training.js";
import { saveUser } from "../users/users.service.js";
import { endSessions } from "./end-sessions.js";
import { type SessionClock, SessionRow } from "./session.entity.js";
import { claimSession, loadSession, type SessionView } from "./session-view.js";
import { decisionStateOf, requireOpen, standingOf } from "./standing.js";
import { emitStateChanges, spreadDoubt } from "./state-changes.js";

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
  const user = await saveUser(tx, login.user, { consent: login.consent });
  if (!user.consentedAt) return null;
  const deviceId = await admitDevice(tx, login.device, login.deviceName);
  const profile = await claimOrCreateProfile(tx, user.id, deviceId);
  await endEnrollmentIfDue(tx, profile);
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
    startedAt: tx.now,
    lastSeenAt: tx.now,
  });
  const view = await observe(tx, await loadSession(tx, id), { kind: "login", strong });
  // Listeners hear of a session that is born in doubt as they would of any other.
  if (view.doubt.open) emitStateChanges(tx, view, [{ from: "UNKNOWN", to: view.doubt.open }]);
  return view;
}

export async function reportChallenge(
  tx: TenantTransaction,
  sessionId: string,
  passed: boolean,
): Promise<SessionView> {
  const view = await claimSession(tx, sessionId);
  const { userId, deviceId } = view;
  // A failure counts even after the session's end, or logging out would dodge it.
  if (passed) {
    requireOpen(view, tx.now.getTime());
    await markSeen(tx, sessionId);
  } else {
    await tx.manager.update(SessionRow, { id: sessionId }, { enrollmentId: null });
  }
  tx.emit({ type: passed ? "CHALLENGE_PASSED" : "CHALLENGE_FAILED", sessionId, userId, deviceId });
  return observe(tx, view, { kind: "challenge", passed });
}

/** Keeps an open session from going idle. */
export async function renewSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  requireOpen(await claimSession(tx, id), tx.now.getTime());
  await markSeen(tx, id);
  return loadSession(tx, id);
}

export async function endSession(tx: TenantTransaction, id: string): Promise<SessionView> {
  const view = await claimSession(tx, id);
  if (!view.endedAt) await endSessions(tx, [view], "BACKEND");
  return loadSession(tx, id);
}

async function markSeen(tx: TenantTransaction, id: string): Promise<void> {
  await tx.manager.update(SessionRow, { id }, { lastSeenAt: tx.now });
}

async function observe(
  tx: TenantTransaction,
  before: SessionView,
  observation: { kind: "login"; strong: boolean } | { kind: "challenge"; passed: boolean },
): Promise<SessionView> {
  const now = tx.now.getTime();
  const state = decisionStateOf(before, now);
  const result = step(state, { ...observation, now: now + before.skewMs }, before.policy);
  const { doubt, trust } = result.state;
  await tx.manager.update(ProfileRow, { id: before.profileId }, { doubt });
  await tx.manager.update(SessionRow, { id: before.id }, { trust });

  // Read again: cleared doubt can let a visit go on enrolling, which the step cannot know.
  const after = await loadSession(tx, before.id);
  const to = standingOf(after, now).state;
  emitStateChanges(
    tx,
    after,
    result.events.map(({ from }) => ({ from, to })),
  );
  await spreadDoubt(tx, before, after);
  return after;
}
