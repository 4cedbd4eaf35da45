import { randomBytes } from "node:crypto";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import type { SessionView } from "../sessions/session-view.js";
import { startSession } from "../sessions/sessions.service.js";

export const TRIAL_DAYS = 1;

/** Starts an enrolling session for a new user, who shapes nothing that other users share. */
export async function startTrial(tx: TenantTransaction, deviceName: string): Promise<SessionView> {
  const id = `try-it-${randomBytes(4).toString("hex")}`;
  const login = { user: id, device: id, deviceName, consent: true, enroll: true };
  const view = (await startSession(tx, login)) as SessionView;
  await tx.query("UPDATE users SET is_trial = true WHERE id = $1", [view.userId]);
  return view;
}
