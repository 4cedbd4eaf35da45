import { Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { compareFamilies, SAMPLE } from "./comparison.js";
import { FamilyComparison } from "./comparison.types.js";

@Resolver()
export class ComparisonResolver {
  @Allow("READ")
  @Query(() => [FamilyComparison], {
    description: `How each of the policy's families does on each signal that it reads. It samples the ${SAMPLE.profiles} profiles that signed in last, and the last ${SAMPLE.scoresPerSession} scores of the newest ${SAMPLE.sessions} sessions.`,
  })
  familyComparison(@Ctx() context: RequestContext) {
    return context.inTenant(compareFamilies);
  }
}
