import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { newestFirst } from "../api/paging.js";
import {
  type PresentedSession,
  presentSession,
  presentSessions,
} from "../sessions/present-session.js";
import { causesAmong } from "../sessions/reasons.js";
import { Session } from "../sessions/sessions.types.js";
import { ReviewRow } from "./review.entity.js";
import { markAsFraud, markAsOwner, setLock } from "./review.service.js";
import { Review, ReviewConnection, ReviewsArgs } from "./review.types.js";

const SESSION_ID = { description: "The session's id." };

@Resolver(() => Review)
export class ReviewsResolver {
  @Allow("READ")
  @Query(() => ReviewConnection, {
    description: "Sessions that were challenged or locked, newest first.",
  })
  reviews(@Ctx() context: RequestContext, @Args(() => ReviewsArgs) args: ReviewsArgs) {
    return context.inTenant((tx) =>
      newestFirst(tx.manager, ReviewRow, args, { status: args.status }),
    );
  }

  @FieldResolver(() => [String], { description: "What raised the doubt, in plain words." })
  reasons(@Root() review: ReviewRow) {
    return causesAmong(review.reasons);
  }

  @FieldResolver(() => Session, { description: "The session, as it stands now." })
  session(@Root() { id }: ReviewRow, @Ctx() context: RequestContext) {
    return context.loadWith(presentSessions, id);
  }
}

@Resolver(() => Session)
export class VerdictsResolver {
  @Allow("REVIEW")
  @Mutation(() => Session, {
    description:
      "Locks the user on each of their devices, and takes the session's samples out of every model.",
  })
  markAsFraud(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context
      .withJobTimeout()
      .inTenant(async (tx) => presentSession(await markAsFraud(tx, id), tx.now));
  }

  @Allow("REVIEW")
  @Mutation(() => Session, {
    description: "Counts a session's doubt as a false challenge. It does not unlock.",
  })
  markAsOwner(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context.inTenant(async (tx) => presentSession(await markAsOwner(tx, id), tx.now));
  }

  @Allow("REVIEW")
  @Mutation(() => Session, { description: "Locks a session, with the others on its device." })
  lockSession(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context.inTenant(async (tx) => presentSession(await setLock(tx, id, "lock"), tx.now));
  }

  @Allow("REVIEW")
  @Mutation(() => Session, {
    description: "Clears the doubt on a session's device. Trust must then be earned again.",
  })
  unlockSession(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context.inTenant(async (tx) => presentSession(await setLock(tx, id, "unlock"), tx.now));
  }

  @FieldResolver(() => Review, { nullable: true, description: "Null unless a doubt arose in it." })
  review(@Root() { id }: PresentedSession, @Ctx() context: RequestContext) {
    return context.load(ReviewRow, id);
  }
}
