import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Audit } from "../audit/audit-log.js";
import { TrainingJobRow } from "./networks.entity.js";
import { TrainingJob, TrainingJobConnection } from "./networks.types.js";
import { cancelTrainingJob } from "./training-jobs.js";

@Resolver()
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
}
