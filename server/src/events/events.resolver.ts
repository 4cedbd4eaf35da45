import { Args, Ctx, FieldResolver, Query, Resolver, Root, Subscription } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { PageArgs, readPage } from "../api/paging.js";
import { abortable } from "../api/streams.js";
import { DeviceRow } from "../devices/device.entity.js";
import { Device } from "../devices/devices.types.js";
import { UserRow } from "../users/user.entity.js";
import { User } from "../users/users.types.js";
import type { EventRow } from "./event.entity.js";
import { readEvents, startingCursor } from "./event-log.js";
import { Event, EventConnection, FollowArgs } from "./events.types.js";
import { concernsDoubt, followEvents } from "./follow-events.js";

function follow(matches: (event: EventRow) => boolean) {
  return async ({ args, context }: { args: FollowArgs; context: RequestContext }) => {
    const after = await context.inTenant((tx) => startingCursor(tx, args.after));
    return abortable(context, (signal) =>
      followEvents(context.api, context.actor, { after, matches }, signal),
    );
  };
}

@Resolver(() => Event)
export class EventsResolver {
  @Allow("READ")
  @Query(() => EventConnection, { description: "The tenant's events, oldest first." })
  events(@Ctx() context: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return context.inTenant(async (tx) => {
      const after = await startingCursor(tx, page.after ?? "0");
      return readPage(
        page,
        (take) => readEvents(tx, after, take),
        ({ cursor }) => cursor,
      );
    });
  }

  @Allow("SESSIONS", "READ")
  @Subscription(() => Event, {
    description: "Each change of a session into or out of CHALLENGE and LOCK, once and in order.",
    subscribe: follow(concernsDoubt),
  })
  lockEvents(@Root() event: EventRow, @Args(() => FollowArgs) _args: FollowArgs) {
    return event;
  }

  @Allow("READ")
  @Subscription(() => Event, {
    description: "Each of the tenant's events, once and in order.",
    subscribe: follow(() => true),
  })
  allEvents(@Root() event: EventRow, @Args(() => FollowArgs) _args: FollowArgs) {
    return event;
  }

  @FieldResolver(() => User, { nullable: true, description: "The user that it concerns." })
  user(@Root() event: EventRow, @Ctx() context: RequestContext) {
    return context.load(UserRow, event.userId);
  }

  @FieldResolver(() => Device, { nullable: true, description: "The device that it concerns." })
  device(@Root() event: EventRow, @Ctx() context: RequestContext) {
    return context.load(DeviceRow, event.deviceId);
  }
}
