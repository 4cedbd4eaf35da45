import { Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import type { PresentedSession } from "../sessions/present-session.js";
import { Session } from "../sessions/sessions.types.js";
import type { UserRow } from "../users/user.entity.js";
import { User } from "../users/users.types.js";
import { estimateOfSession, estimatesOfUsers } from "./age-flags.js";
import { describeDetection } from "./describe-detection.js";
import { AgeEstimate, MinorDetection, MinorDetector, UserAgeEstimate } from "./minors.types.js";

@Resolver(() => AgeEstimate)
export class MinorDetectionResolver {
  @Allow("READ")
  @Query(() => MinorDetection, {
    description: "The tenant's minor detector, or what it still needs.",
  })
  minorDetection(@Ctx() context: RequestContext) {
    return context.inTenant(describeDetection);
  }

  @FieldResolver(() => MinorDetector, {
    nullable: true,
    description: "The tenant's detector, with its measured error.",
  })
  async detector(@Ctx() context: RequestContext) {
    return (await context.inTenant(describeDetection)).detector;
  }
}

@Resolver(() => Session)
export class SessionAgeResolver {
  @FieldResolver(() => AgeEstimate, {
    description: "What its recent touch suggests of the age of whoever holds the phone.",
  })
  ageEstimate(@Root() session: PresentedSession) {
    return estimateOfSession(session);
  }
}

@Resolver(() => User)
export class UserAgeResolver {
  @FieldResolver(() => UserAgeEstimate, {
    description: "What their sessions suggest of their age.",
  })
  ageEstimate(@Root() user: UserRow, @Ctx() context: RequestContext) {
    return context.loadWith(estimatesOfUsers, user.id);
  }
}
