import { riskAt, stateAt } from "@stillme/ml/core";
import { Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import type { RequestContext } from "../api/context.js";
import type { PresentedSession } from "../sessions/present-session.js";
import { Session } from "../sessions/sessions.types.js";
import { ShadowState } from "./networks.types.js";

@Resolver(() => Session)
export class ShadowsResolver {
  @FieldResolver(() => [ShadowState], {
    description: "What each shadow family would have decided, since the last passed challenge.",
  })
  shadowStates(
    @Root() { shadows, skewMs, policy }: PresentedSession,
    @Ctx() { api }: RequestContext,
  ): ShadowState[] {
    const now = api.clock() + skewMs;
    return Object.entries(shadows).map(([family, state]) => ({
      family,
      state: stateAt(state, now),
      risk: riskAt(state, now, policy),
    }));
  }
}
