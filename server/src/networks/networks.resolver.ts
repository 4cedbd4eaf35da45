import { riskAt, stateAt } from "@stillme/ml/core";
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import type { PresentedSession } from "../sessions/present-session.js";
import { Session } from "../sessions/sessions.types.js";
import { TrainingJobRow } from "./networks.entity.js";
import { ShadowState, TrainingJob, TrainingJobConnection } from "./networks.types.js";
import { cancelTrainingJob } from "./training-jobs.js";

@Resolver(() => TrainingJob)
export class TrainingJobsResolver {
  @Allow("backend")
  @Query(() => TrainingJobConnection, {
    description: "The last week's trainings of networks, newest first.",
  })
  trainingJobs(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, TrainingJobRow, page));
  }

  @Allow("backend")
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

  @FieldResolver(() => Profile, { description: "The profile that it trains." })
  profile(@Root() job: TrainingJobRow, @Ctx() context: RequestContext) {
    return context.load(ProfileRow, job.profileId);
  }
}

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
