import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { ProfileConnection } from "../profiles/profiles.types.js";
import { UserRow } from "./user.entity.js";
import { saveUser } from "./users.service.js";
import { SaveUserInput, User, UserConnection } from "./users.types.js";

const userChanges = z.object({
  user: shortText,
  consent: z.boolean().nullish(),
  age: z.number().min(0).max(150).nullish(),
  ageGroup: z.enum(["MINOR", "ADULT"]).nullish(),
});

@Resolver(() => User)
export class UsersResolver {
  @Allow("SESSIONS", "READ")
  @Query(() => User, { nullable: true, description: "One user." })
  user(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The tenant's own id for the person." }) id: string,
  ) {
    const externalId = parseInput(shortText, id, "id");
    return context.inTenant((tx) => tx.manager.findOneBy(UserRow, { externalId }));
  }

  @Allow("READ")
  @Query(() => UserConnection, { description: "The tenant's users, newest first." })
  users(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, UserRow, page));
  }

  @Allow("SESSIONS")
  @Mutation(() => User, { description: "Creates a user, or changes their consent or age." })
  saveUser(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The user, and what to change." }) input: SaveUserInput,
  ) {
    const { user, ...changes } = parseInput(userChanges, input);
    return context.inTenant((tx) => saveUser(tx, user, changes));
  }

  @FieldResolver(() => ID, { description: "The tenant's own id for the person." })
  id(@Root() user: UserRow) {
    return user.externalId;
  }

  @FieldResolver(() => ProfileConnection, {
    description: "One for each of their devices, newest first.",
  })
  profiles(
    @Root() user: UserRow,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return context.inTenant((tx) => newestFirst(tx.manager, ProfileRow, page, { userId: user.id }));
  }
}
