import { type Doubt, isJudged, NO_TRUST, type StateChange } from "@stillme/ml/core";
import { updateRows } from "../database/bulk.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { NewEvent } from "../events/event.entity.js";
import { dropSamplesHeldAfterChallenge } from "../learning/held-samples.js";
import { SessionRow } from "./session.entity.js";
import { loadUnendedSessions, type SessionView } from "./session-view.js";
import { endOf, standingOf } from "./standing.js";

export function emitStateChanges(
  tx: TenantTransaction,
  view: SessionView,
  changes: StateChange[],
  { inherited = false } = {},
): void {
  if (changes.length === 0) return;
  const { id: sessionId, userId, deviceId } = view;
  const { reasons } = standingOf(view, tx.now.getTime());
  const about = { sessionId, userId, deviceId, reasons, monitored: view.policy.mode === "MONITOR" };
  const origin = inherited ? undefined : originOf(view.doubt);
  for (const { from: previousState, to: state } of changes) {
    tx.emit({ type: "STATE_CHANGED", ...about, state, previousState, origin });
  }
}

function originOf(doubt: Doubt): NewEvent["origin"] {
  return isJudged(doubt) || doubt.causes.includes("failed_challenge") ? "report" : "samples";
}

/** Doubt belongs to the profile, so its other sessions change with it. Call it once that is saved. */
export async function spreadDoubt(
  tx: TenantTransaction,
  before: Pick<SessionView, "doubt">,
  after: Pick<SessionView, "doubt" | "profileId"> & { id?: string },
): Promise<void> {
  if (before.doubt.open === after.doubt.open) return;
  if (!before.doubt.open) await dropSamplesHeldAfterChallenge(tx, after.profileId);
  const now = tx.now.getTime();
  const others = (await loadUnendedSessions(tx, [after.profileId])).filter(
    (other) => other.id !== after.id && !endOf(other, now),
  );
  for (const other of others) {
    const from = standingOf({ ...other, doubt: before.doubt }, now).decidedState;
    emitStateChanges(tx, other, [{ from, to: standingOf(other, now).decidedState }], {
      inherited: true,
    });
  }
  await updateRows(
    tx,
    SessionRow,
    others.map(({ id }) => ({ id, trust: NO_TRUST })),
  );
}
