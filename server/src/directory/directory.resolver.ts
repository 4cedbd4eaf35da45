import { Args, Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { DirectoryArgs, UserSummaryConnection } from "./directory.types.js";
import { findUsers } from "./find-users.js";
import { summarizeUsers } from "./summarize-users.js";

@Resolver()
export class DirectoryResolver {
  @Allow("READ")
  @Query(() => UserSummaryConnection, { description: "The tenant's users, searched and sorted." })
  userSummaries(@Ctx() context: RequestContext, @Args(() => DirectoryArgs) args: DirectoryArgs) {
    if (args.search) parseInput(shortText, args.search, "search");
    return context.inTenant(async (tx) => {
      const { nodes, pageInfo } = await findUsers(tx, args);
      const ids = nodes.map(({ id }) => id);
      return { nodes: await summarizeUsers(tx, ids), pageInfo };
    });
  }
}
