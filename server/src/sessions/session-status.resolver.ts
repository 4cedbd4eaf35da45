import { Ctx, Query, Resolver, Root, Subscription } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { abortable } from "../api/streams.js";
import type { BatchAnswer } from "../ingest/batch.entity.js";
import { followStatus } from "./follow-status.js";
import { presentStatus } from "./present-session.js";
import { SessionStatus } from "./session-status.types.js";
import { loadSession } from "./session-view.js";
import { standingOf } from "./standing.js";

@Resolver()
export class SessionStatusResolver {
  @Allow("phone")
  @Query(() => SessionStatus, { description: "The status of the token's session." })
  sessionStatus(@Ctx() { api, phone }: RequestContext) {
    return api.database.inTenant(phone.tenantId, async (tx) =>
      presentStatus(standingOf(await loadSession(tx, phone.sessionId), tx.now.getTime())),
    );
  }

  @Allow("phone")
  @Subscription(() => SessionStatus, {
    description: "The status of the token's session: now, and at each change until it ends.",
    subscribe: ({ context }: { context: RequestContext }) =>
      abortable(context, (signal) => followStatus(context.api, context.phone, signal)),
  })
  sessionStatusChanges(@Root() status: BatchAnswer) {
    return presentStatus(status);
  }
}
