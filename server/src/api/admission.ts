import { isSignedInTo } from "../accounts/console-caller.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import { findActiveKey } from "../secret-keys/secret-keys.service.js";
import type { Actor } from "./authenticate.js";

/** A subscription outlasts its first check: a key may be revoked, and a member removed. */
export async function requireStillAdmitted(tx: TenantTransaction, actor: Actor): Promise<void> {
  if (actor.kind === "backend") {
    if (await findActiveKey(tx, actor.keyId)) return;
    throw new ApiError("UNAUTHENTICATED", "The secret key was revoked.");
  }
  if (await isSignedInTo(tx, actor)) return;
  throw new ApiError("UNAUTHENTICATED", "The sign-in or the membership has ended.");
}
