import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { IsNull, MoreThan } from "typeorm";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, profileName, shortText } from "../api/inputs.js";
import { PageArgs } from "../api/paging.js";
import { DeviceRow } from "../devices/device.entity.js";
import { Device } from "../devices/devices.types.js";
import { ApiError } from "../errors.js";
import { EventRow } from "../events/event.entity.js";
import { Event } from "../events/events.types.js";
import { MAX_PAGE_SIZE } from "../limits.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import { pageOfScores } from "../scores/scores.service.js";
import { RiskScoreConnection } from "../scores/scores.types.js";
import { UserRow } from "../users/user.entity.js";
import { User } from "../users/users.types.js";
import { reportChallenge } from "./challenges.js";
import { grant } from "./grant.js";
import { idleBefore } from "./live-sessions.js";
import { type PresentedSession, pageOfSessions, presentSession } from "./present-session.js";
import { loadSessions } from "./session-view.js";
import { endSession, renewSession, startSession } from "./sessions.service.js";
import {
  ReportChallengeInput,
  Session,
  SessionConnection,
  SessionGrant,
  SessionsArgs,
  StartSessionInput,
} from "./sessions.types.js";

const SESSION_ID = { description: "The session's id." };
const loginNames = profileName.extend({ deviceName: shortText.nullish() });

@Resolver(() => Session)
export class SessionsResolver {
  @Allow("SESSIONS", "READ")
  @Query(() => Session, { nullable: true, description: "One session, as it stands now." })
  session(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context.inTenant(async (tx) => {
      const [view] = await loadSessions(tx, [id]);
      return view && presentSession(view, tx.now);
    });
  }

  @Allow("READ")
  @Query(() => SessionConnection, { description: "The tenant's sessions, newest first." })
  sessions(@Ctx() context: RequestContext, @Args(() => SessionsArgs) args: SessionsArgs) {
    return context.inTenant((tx) => {
      const open = { endedAt: IsNull(), lastSeenAt: MoreThan(idleBefore(tx.now)) };
      return pageOfSessions(tx, args, args.open ? open : {});
    });
  }

  @Allow("SESSIONS")
  @Mutation(() => SessionGrant, {
    description: "Starts a session after a login. Users and devices appear on first use.",
  })
  async startSession(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The login." }) input: StartSessionInput,
  ) {
    parseInput(loginNames, input);
    const view = await context.inTenant((tx) => startSession(tx, input));
    if (view) return grant(context, view);
    const message = "This user has no consent on record. Pass consent: true once they give it.";
    throw new ApiError("CONSENT_REQUIRED", message, { field: "consent" });
  }

  @Allow("SESSIONS")
  @Mutation(() => SessionGrant, { description: "Gives an open session a fresh token." })
  async renewSessionToken(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, SESSION_ID) id: string,
  ) {
    return grant(context, await context.inTenant((tx) => renewSession(tx, id)));
  }

  @Allow("SESSIONS")
  @Mutation(() => Session, { description: "Ends a session. Open doubt stays with its profile." })
  endSession(@Ctx() context: RequestContext, @Arg("id", () => ID, SESSION_ID) id: string) {
    return context.inTenant(async (tx) => presentSession(await endSession(tx, id), tx.now));
  }

  @Allow("SESSIONS")
  @Mutation(() => Session, {
    description: "Reports how a challenge went. A passed one clears doubt.",
  })
  reportChallenge(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The outcome." }) input: ReportChallengeInput,
  ) {
    return context.inTenant(async (tx) =>
      presentSession(await reportChallenge(tx, context.api.keyring, input), tx.now),
    );
  }

  @FieldResolver(() => User, { description: "Its user." })
  user(@Root() session: PresentedSession, @Ctx() context: RequestContext) {
    return context.load(UserRow, session.userId);
  }

  @FieldResolver(() => Device, { description: "Its device." })
  device(@Root() session: PresentedSession, @Ctx() context: RequestContext) {
    return context.load(DeviceRow, session.deviceId);
  }

  @FieldResolver(() => Profile, { description: "Its profile." })
  profile(@Root() session: PresentedSession, @Ctx() context: RequestContext) {
    return context.load(ProfileRow, session.profileId);
  }

  @FieldResolver(() => [Event], { description: `Its last ${MAX_PAGE_SIZE} events, newest first.` })
  events(@Root() { id: sessionId }: PresentedSession, @Ctx() context: RequestContext) {
    const newest = {
      where: { sessionId },
      order: { cursor: "DESC" },
      take: MAX_PAGE_SIZE,
    } as const;
    return context.inTenant((tx) => tx.manager.find(EventRow, newest));
  }

  @FieldResolver(() => RiskScoreConnection, {
    description: "One for each scored batch, newest first.",
  })
  riskScores(
    @Root() session: PresentedSession,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return context.inTenant((tx) => pageOfScores(tx, session.id, page));
  }
}
