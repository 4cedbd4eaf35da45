import { Args, Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { DeviceRow } from "../devices/device.entity.js";
import { Device } from "../devices/devices.types.js";
import { UserRow } from "../users/user.entity.js";
import { User } from "../users/users.types.js";
import { AuditEntryRow } from "./audit.entity.js";
import { AuditEntry, AuditEntryConnection } from "./audit.types.js";

@Resolver(() => AuditEntry)
export class AuditResolver {
  @Allow("ADMIN")
  @Query(() => AuditEntryConnection, {
    description: "What members and keys have done to the tenant, newest first.",
  })
  auditLog(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, AuditEntryRow, page));
  }

  @FieldResolver(() => User, {
    nullable: true,
    description: "The user that it concerned, unless they have been erased.",
  })
  user(@Root() entry: AuditEntryRow, @Ctx() context: RequestContext) {
    return context.load(UserRow, entry.userId);
  }

  @FieldResolver(() => Device, { nullable: true, description: "The device that it concerned." })
  device(@Root() entry: AuditEntryRow, @Ctx() context: RequestContext) {
    return context.load(DeviceRow, entry.deviceId);
  }

  @FieldResolver(() => String, { nullable: true, description: "What was set, as JSON." })
  details(@Root() { details }: AuditEntryRow) {
    return details && JSON.stringify(details);
  }
}
