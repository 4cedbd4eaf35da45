import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { type Scope, ScopeEnum } from "../api/scopes.js";
import { Audit } from "../audit/audit-log.js";
import { SecretKeyRow } from "./secret-key.entity.js";
import { createSecretKey, revokeSecretKey } from "./secret-keys.service.js";
import { NewSecretKey, SecretKey, SecretKeyConnection } from "./secret-keys.types.js";

@Resolver()
export class SecretKeysResolver {
  @Allow("ADMIN")
  @Query(() => SecretKeyConnection, { description: "The tenant's keys, newest first." })
  secretKeys(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, SecretKeyRow, page));
  }

  @Allow("ADMIN")
  @Audit("name", "scopes")
  @Mutation(() => NewSecretKey, { description: "Creates another key for the tenant." })
  createSecretKey(
    @Ctx() context: RequestContext,
    @Arg("name", { description: "What the key is for." }) name: string,
    @Arg("scopes", () => [ScopeEnum], {
      description: "What it may do.",
      defaultValue: ["SESSIONS"],
    })
    scopes: Scope[],
  ) {
    parseInput(shortText, name, "name");
    parseInput(z.array(z.string()).min(1, "must not be empty"), scopes, "scopes");
    return context.inTenant((tx) => createSecretKey(tx, name, [...new Set(scopes)]));
  }

  @Allow("ADMIN")
  @Audit("id")
  @Mutation(() => SecretKey, {
    description: "Revokes a key at once. No key can revoke the last with the scope ADMIN.",
  })
  revokeSecretKey(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The key's id." }) id: string,
  ) {
    const keepLastAdmin = context.actor.kind === "backend";
    return context.inTenant((tx) => revokeSecretKey(tx, id, { keepLastAdmin }));
  }
}
