import type { RequestContext } from "../api/context.js";
import { presentSession } from "./present-session.js";
import type { SessionView } from "./session-view.js";
import type { SessionGrant } from "./sessions.types.js";

export async function grant(
  { api, actor }: RequestContext,
  view: SessionView,
): Promise<SessionGrant> {
  const now = api.clock();
  const token = await api.tokens.issue(actor.tenantId, view.id, now);
  return { ...token, session: presentSession(view, new Date(now)) };
}
