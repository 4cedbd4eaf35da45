import { Ctx, FieldResolver, ID, Mutation, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { ApiError } from "../errors.js";
import { Tenant } from "../tenants/tenants.types.js";

@Resolver(() => Tenant)
export class DemoResolver {
  @Allow("REVIEW")
  @Mutation(() => ID, {
    description: "In the demo, hands a simulated person's phone to another. Gives the session.",
  })
  stageTakeover(@Ctx() { api: { demo }, actor }: RequestContext) {
    if (demo?.tenantId === actor.tenantId) return demo.stageTakeover();
    throw new ApiError("DEMO_NOT_FOUND", "No demo is running for this tenant.");
  }

  @FieldResolver(() => Boolean, { description: "Whether a demo is playing its users now." })
  demoRunning(@Ctx() { api, actor }: RequestContext) {
    return api.demo?.tenantId === actor.tenantId;
  }
}
