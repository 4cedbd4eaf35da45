import { Arg, Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { readActivity } from "./activity.js";
import { countLiveSessions, readEerSpread, readSetupProgress } from "./overview.service.js";
import {
  Activity,
  EerSpread,
  type Period,
  PeriodEnum,
  SetupProgress,
  StateCount,
} from "./overview.types.js";

@Resolver()
export class OverviewResolver {
  @Allow("READ")
  @Query(() => [StateCount], { description: "The open sessions, counted by state." })
  liveSessions(@Ctx() context: RequestContext) {
    return context.inTenant(countLiveSessions);
  }

  @Allow("READ")
  @Query(() => Activity, { description: "Sessions, challenges and locks over time." })
  activity(
    @Ctx() context: RequestContext,
    @Arg("period", () => PeriodEnum, { defaultValue: "DAY", description: "How far back." })
    period: Period,
  ) {
    return context.inTenant((tx) => readActivity(tx, period));
  }

  @Allow("READ")
  @Query(() => EerSpread, { description: "How well the users' models do." })
  eerSpread(@Ctx() context: RequestContext) {
    return context.inTenant(readEerSpread);
  }

  @Allow("READ")
  @Query(() => SetupProgress, { description: "The steps to a first scored session." })
  setupProgress(@Ctx() context: RequestContext) {
    return context.inTenant(readSetupProgress);
  }
}
