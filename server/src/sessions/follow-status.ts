import { isDeepStrictEqual } from "node:util";
import { topicOf } from "../database/wakeups.js";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import type { Services } from "../services.js";
import { type TokenClaims, tokenExpired } from "./session-tokens.js";
import { loadSession } from "./session-view.js";
import { answerOf, endOf, standingOf } from "./standing.js";

/** Gives a session's status now and at each change, until the session ends. */
export async function* followStatus(
  { database, wakeups, clock }: Services,
  { tenantId, sessionId, expiresAt }: TokenClaims,
  signal: AbortSignal,
): AsyncGenerator<BatchAnswer> {
  const load = () => database.inTenant(tenantId, (tx) => loadSession(tx, sessionId));
  const waitForChange = wakeups.listen([topicOf.user((await load()).userId)], signal);
  let sent: BatchAnswer | undefined;
  while (!signal.aborted) {
    const view = await load();
    const now = clock();
    if (now >= expiresAt) throw tokenExpired();
    const standing = standingOf(view, now);
    const { verifiedUntil, allowUntil } = standing;
    if (!isDeepStrictEqual(answerOf(standing), sent)) {
      sent = answerOf(standing);
      yield sent;
    }
    if (endOf(view, now)) return;
    // A lapse writes nothing and wakes nobody, so look again when one is due.
    await waitForChange(
      Math.min(allowUntil ?? Infinity, verifiedUntil ?? Infinity, expiresAt) - now,
    );
  }
}
