import { riskAt, stateAt } from "@stillme/ml/core";
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Audit } from "../audit/audit-log.js";
import type { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import type { PresentedSession } from "../sessions/present-session.js";
import { Session } from "../sessions/sessions.types.js";
import { compareFamilies, SAMPLE } from "./comparison.js";
import { FamilyComparison } from "./comparison.types.js";
import { graphsOfProfile, graphsOfSession } from "./graphs.js";
import { Graph } from "./graphs.types.js";
import { TrainingJobRow } from "./networks.entity.js";
import { ShadowState, TrainingJob, TrainingJobConnection } from "./networks.types.js";
import { cancelTrainingJob } from "./training-jobs.js";

/** What the papers' families add to a tenant and its profiles. */
@Resolver(() => Profile)
export class TrainingJobsResolver {
  @Allow("READ")
  @Query(() => TrainingJobConnection, {
    description: "The last week's trainings of networks, newest first.",
  })
  trainingJobs(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, TrainingJobRow, page));
  }

  @Allow("ADMIN")
  @Audit("id")
  @Mutation(() => TrainingJob, {
    description:
      "Stops a training that is queued or running. The profile's next session queues another.",
  })
  cancelTrainingJob(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The job's id." }) id: string,
  ) {
    return context.inTenant((tx) => cancelTrainingJob(tx, id));
  }

  @Allow("READ")
  @Query(() => [FamilyComparison], {
    description: `How each of the policy's families does on each signal that it reads. It samples the ${SAMPLE.profiles} profiles that signed in last, and the last ${SAMPLE.scoresPerSession} scores of the newest ${SAMPLE.sessions} sessions.`,
  })
  familyComparison(@Ctx() context: RequestContext) {
    return context.inTenant(compareFamilies);
  }

  @FieldResolver(() => [Graph], {
    description: "A typical graph of each kind, from its newest vouched samples.",
  })
  graphs(@Root() { id }: ProfileRow, @Ctx() context: RequestContext) {
    const { keyring } = context.api;
    return context.inTenant(async (tx) => graphsOfProfile(tx, await keyring.cipherOf(tx), id));
  }
}

/** What they add to a session. */
@Resolver(() => Session)
export class ShadowsResolver {
  @FieldResolver(() => [Graph], {
    description:
      "A typical graph of each kind, from its newest batches, for as long as they are kept.",
  })
  graphs(@Root() { id }: PresentedSession, @Ctx() context: RequestContext) {
    const { keyring } = context.api;
    return context.inTenant(async (tx) => graphsOfSession(tx, await keyring.cipherOf(tx), id));
  }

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
