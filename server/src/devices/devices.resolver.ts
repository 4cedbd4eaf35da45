import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { DeviceRow } from "./device.entity.js";
import { revokeDevice } from "./devices.service.js";
import { Device, DeviceConnection } from "./devices.types.js";

const DEVICE_ID = { description: "The random id that the app keeps." };

@Resolver(() => Device)
export class DevicesResolver {
  @Allow("SESSIONS", "READ")
  @Query(() => Device, { nullable: true, description: "One device." })
  device(@Ctx() context: RequestContext, @Arg("id", () => ID, DEVICE_ID) id: string) {
    const externalId = parseInput(shortText, id, "id");
    return context.inTenant((tx) => tx.manager.findOneBy(DeviceRow, { externalId }));
  }

  @Allow("READ")
  @Query(() => DeviceConnection, { description: "The tenant's devices, newest first." })
  devices(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant((tx) => newestFirst(tx.manager, DeviceRow, page));
  }

  @Allow("ADMIN")
  @Mutation(() => Device, { description: "Ends a device's sessions, and lets it start no more." })
  revokeDevice(@Ctx() context: RequestContext, @Arg("id", () => ID, DEVICE_ID) id: string) {
    return context.inTenant((tx) => revokeDevice(tx, parseInput(shortText, id, "id")));
  }

  @FieldResolver(() => ID, DEVICE_ID)
  id(@Root() device: DeviceRow) {
    return device.externalId;
  }
}
