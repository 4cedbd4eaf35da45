import { Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";

@Resolver()
export class LanResolver {
  @Allow("ADMIN")
  @Query(() => [String], {
    description: "Where phones on the local network reach this process over HTTPS, with `--lan`.",
  })
  lanOrigins(@Ctx() { api }: RequestContext) {
    return api.lanOrigins;
  }
}
