import { Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import type { RequestContext } from "../api/context.js";
import { Cost } from "../api/query-limits.js";
import type { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import type { PresentedSession } from "../sessions/present-session.js";
import { Session } from "../sessions/sessions.types.js";
import { graphsOfProfile, graphsOfSession } from "./graphs.js";
import { Graph } from "./graphs.types.js";

/** A row may open 100 batches. */
const GRAPHS_COST = 1_000;

@Resolver(() => Profile)
export class ProfileGraphsResolver {
  @Cost(GRAPHS_COST)
  @FieldResolver(() => [Graph], {
    description: "A typical graph of each kind, from its newest vouched samples.",
  })
  graphs(@Root() { id }: ProfileRow, @Ctx() context: RequestContext) {
    const { keyring } = context.api;
    return context.inTenant(async (tx) => graphsOfProfile(tx, await keyring.cipherOf(tx), id));
  }
}

@Resolver(() => Session)
export class SessionGraphsResolver {
  @Cost(GRAPHS_COST)
  @FieldResolver(() => [Graph], {
    description:
      "A typical graph of each kind, from its newest batches, for as long as they are kept.",
  })
  graphs(@Root() { id }: PresentedSession, @Ctx() context: RequestContext) {
    const { keyring } = context.api;
    return context.inTenant(async (tx) => graphsOfSession(tx, await keyring.cipherOf(tx), id));
  }
}
