import { isDeepStrictEqual } from "node:util";
import { sharedRead } from "../database/shared-reads.js";
import { topicOf } from "../database/wakeups.js";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import type { Services } from "../services.js";
import { type TokenClaims, tokenExpired } from "./session-tokens.js";
import { loadSessions, sessionNotFound } from "./session-view.js";
import { answerOf, endOf, standingOf } from "./standing.js";

const readSession = sharedRead(async (tx, claims: TokenClaims[]) => {
  const ids = claims.map(({ sessionId }) => sessionId);
  const views = new Map((await loadSessions(tx, ids)).map((view) => [view.id, view]));
  return ids.map((id) => views.get(id) ?? sessionNotFound());
});

/** Gives a session's status now and at each change, until the session ends. */
export async function* followStatus(
  services: Services,
  claims: TokenClaims,
  signal: AbortSignal,
): AsyncGenerator<BatchAnswer> {
  const { wakeups, clock } = services;
  const { expiresAt } = claims;
  const load = () => readSession(services, claims, signal);
  const userId = (await load())?.userId;
  if (!userId) return;
  const waitForChange = wakeups.listen([topicOf.user(userId)], signal);
  let sent: BatchAnswer | undefined;
  for (let view = await load(); view; view = await load()) {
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
