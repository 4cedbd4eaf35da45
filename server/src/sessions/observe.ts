import { NO_TRUST, step } from "@stillme/ml/core";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import type { Policy } from "../tenants/policy.js";
import { SessionRow } from "./session.entity.js";
import { loadSession, type SessionView } from "./session-view.js";
import { decisionStateOf, standingOf } from "./standing.js";
import { emitStateChanges, spreadDoubt } from "./state-changes.js";

/** What the backend can tell of a session. Samples come through the batch writer. */
type Report =
  | { kind: "login"; strong: boolean }
  | { kind: "challenge"; passed: boolean }
  | { kind: "fraud" | "lock" | "unlock" };

/** Steps a claimed session, and saves and announces the outcome. */
export async function observe(
  tx: TenantTransaction,
  before: SessionView,
  report: Report,
): Promise<SessionView> {
  const now = tx.now.getTime();
  const observation = { ...report, now: now + before.skewMs };
  const { state, events } = step(decisionStateOf(before, now), observation, before.policy);
  const doubt = report.kind === "login" ? state.doubt : { ...state.doubt, monitored: false };
  // What came before the owner proved themselves must not count against them afterwards.
  const resets = state.trust.verifiedUntil !== null || report.kind === "unlock";
  await tx.manager.update(
    ProfileRow,
    { id: before.profileId },
    { doubt, ...(resets && { waitingEvidence: [] }) },
  );
  await tx.manager.update(
    SessionRow,
    { id: before.id },
    { trust: state.trust, ...(resets && { shadows: {} }) },
  );

  // Read again: cleared doubt can let a visit go on enrolling, which the step cannot know.
  const after = await loadSession(tx, before.id);
  const to = standingOf(after, now).decidedState;
  emitStateChanges(
    tx,
    after,
    events.map(({ from }) => ({ from, to })),
  );
  await spreadDoubt(tx, before, after);
  return after;
}

/** Locks a claimed profile, for fraud on another of the user's devices. */
export async function lockForFraudElsewhere(
  tx: TenantTransaction,
  profileId: string,
  policy: Policy,
): Promise<void> {
  const before = await tx.manager.findOneByOrFail(ProfileRow, { id: profileId });
  const standing = { doubt: before.doubt, trust: NO_TRUST, learning: false };
  const { state } = step(standing, { kind: "fraud", now: tx.now.getTime() }, policy);
  const doubt = { ...state.doubt, monitored: false };
  await tx.manager.update(ProfileRow, { id: profileId }, { doubt });
  await spreadDoubt(tx, before, { profileId, doubt });
}
