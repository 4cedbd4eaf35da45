import { Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { listWorkers } from "./heartbeat.js";
import { TrainingBacklog, Worker } from "./workers.types.js";

@Resolver()
export class WorkersResolver {
  @Allow("READ")
  @Query(() => [Worker], { description: "The workers that were heard from in the last minute." })
  async workers(@Ctx() { api, actor }: RequestContext): Promise<Worker[]> {
    const isOperator = actor.kind === "member" && actor.isOperator;
    return (await listWorkers(api)).map((worker) => ({
      ...worker,
      host: isOperator ? worker.host : null,
    }));
  }

  @Allow("READ")
  @Query(() => TrainingBacklog, { description: "What the workers have yet to do for the tenant." })
  async trainingBacklog(@Ctx() context: RequestContext) {
    const [backlog] = await context.inTenant((tx) =>
      tx.query<TrainingBacklog>(
        `SELECT (SELECT count(*)::int FROM profiles WHERE training_requested > training_done) AS profiles,
           (SELECT count(*)::int FROM shared_spaces WHERE status = 'TRAINING') AS "sharedSpaces",
           (SELECT count(*)::int FROM minor_detectors WHERE status = 'TRAINING') AS "minorDetectors"`,
      ),
    );
    return backlog;
  }
}
