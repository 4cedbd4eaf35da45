import { Arg, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { Audit } from "../audit/audit-log.js";
import { findById } from "../database/find.js";
import { ModelVersionRow } from "./model.entity.js";
import { activateModelVersion } from "./models.service.js";
import { ModelVersion } from "./models.types.js";

const VERSION_ID = { description: "The version's id." };

@Resolver()
export class ModelsResolver {
  @Allow("READ")
  @Query(() => ModelVersion, { nullable: true, description: "One model version." })
  modelVersion(@Ctx() context: RequestContext, @Arg("id", () => ID, VERSION_ID) id: string) {
    return context.inTenant((tx) => findById(tx, ModelVersionRow, id));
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
