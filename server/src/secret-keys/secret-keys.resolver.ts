import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { SecretKeyRow } from "./secret-key.entity.js";
import { createSecretKey, revokeSecretKey } from "./secret-keys.service.js";
import { NewSecretKey, SecretKey, SecretKeyConnection } from "./secret-keys.types.js";

@Resolver()
export class SecretKeysResolver {
  @Allow("backend")
  @Query(() => SecretKeyConnection, { description: "The tenant's keys, newest first." })
  secretKeys(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, SecretKeyRow, page));
  }

  @Allow("backend")
  @Mutation(() => NewSecretKey, { description: "Creates another key for the tenant." })
  createSecretKey(
    @Ctx() context: RequestContext,
    @Arg("name", { description: "What the key is for." }) name: string,
  ) {
    return context.inTenant((tx) => createSecretKey(tx, parseInput(shortText, name, "name")));
  }

  @Allow("backend")
  @Mutation(() => SecretKey, {
    description: "Revokes a key at once. The last one cannot be revoked.",
  })
  revokeSecretKey(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The key's id." }) id: string,
  ) {
    return context.inTenant((tx) => revokeSecretKey(tx, id));
  }
}
