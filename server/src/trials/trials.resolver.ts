import { Arg, Ctx, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { grant } from "../sessions/grant.js";
import { SessionGrant } from "../sessions/sessions.types.js";
import { startTrial } from "./trials.js";

@Resolver()
export class TrialsResolver {
  @Allow("ADMIN")
  @Mutation(() => SessionGrant, {
    description:
      "Enrolls a new user for the console's Try it. They join no cohort, and are erased after a day.",
  })
  async startTrial(
    @Ctx() context: RequestContext,
    @Arg("name", { description: "The name of their device." }) name: string,
  ) {
    parseInput(shortText, name, "name");
    return grant(context, await context.inTenant((tx) => startTrial(tx, name)));
  }

  @Allow("ADMIN")
  @Query(() => [String], {
    description: "Where phones on the local network reach this process over HTTPS, with `--lan`.",
  })
  lanOrigins(@Ctx() { api }: RequestContext) {
    return api.lanOrigins;
  }
}
