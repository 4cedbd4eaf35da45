import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Audit } from "../audit/audit-log.js";
import { findById } from "../database/find.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import { ModelVersionRow } from "./model.entity.js";
import { activateModelVersion } from "./models.service.js";
import { ModelVersion, ModelVersionConnection } from "./models.types.js";

const VERSION_ID = { description: "The version's id." };

@Resolver(() => ModelVersion)
export class ModelsResolver {
  @Allow("READ")
  @Query(() => ModelVersion, { nullable: true, description: "One model version." })
  modelVersion(@Ctx() context: RequestContext, @Arg("id", () => ID, VERSION_ID) id: string) {
    return context.inTenant((tx) => findById(tx, ModelVersionRow, id));
  }

  @Allow("READ")
  @Query(() => ModelVersionConnection, {
    description: "The kept versions of all profiles, with failed trainings, newest first.",
  })
  modelVersions(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, ModelVersionRow, page));
  }

  @FieldResolver(() => Profile, { description: "The profile that it belongs to." })
  profile(@Root() version: ModelVersionRow, @Ctx() context: RequestContext) {
    return context.load(ProfileRow, version.profileId);
  }

  @Allow("ADMIN")
  @Audit("id")
  @Mutation(() => ModelVersion, {
    description: "Rolls back to a retired version, or promotes a shadow one.",
  })
  activateModelVersion(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, VERSION_ID) id: string,
  ) {
    return context.inTenant((tx) => activateModelVersion(tx, id));
  }
}
