import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, profileName } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { DeviceRow } from "../devices/device.entity.js";
import { Device } from "../devices/devices.types.js";
import { EnrollmentRow } from "../enrollment/enrollment.entity.js";
import { findLatestEnrollment } from "../enrollment/enrollment.service.js";
import { EnrollmentSession } from "../enrollment/enrollment.types.js";
import { MAX_PAGE_SIZE } from "../limits.js";
import { ModelVersionRow } from "../models/model.entity.js";
import { bestModels } from "../models/model-cache.js";
import { ModelVersion, ModelVersionConnection } from "../models/models.types.js";
import { pageOfSessions } from "../sessions/present-session.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";
import { SessionConnection } from "../sessions/sessions.types.js";
import { UserRow } from "../users/user.entity.js";
import { User } from "../users/users.types.js";
import type { ProfileRow } from "./profile.entity.js";
import { findProfile } from "./profiles.service.js";
import { Profile, ProfileInput } from "./profiles.types.js";
import { resetProfile } from "./reset-profile.js";

@Resolver(() => Profile)
export class ProfilesResolver {
  @Allow("SESSIONS", "READ")
  @Query(() => Profile, { nullable: true, description: "One user's profile on one device." })
  profile(
    @Ctx() context: RequestContext,
    @Arg("user", () => ID, { description: "The tenant's own id for the person." }) user: string,
    @Arg("device", () => ID, { description: "The id that the app keeps." }) device: string,
  ) {
    return context.inTenant((tx) => findProfile(tx, parseInput(profileName, { user, device })));
  }

  @Allow("ADMIN")
  @Mutation(() => Profile, {
    description:
      "Deletes a profile's samples and models, so that the next strong login enrolls. Open doubt stays.",
  })
  resetProfile(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The profile." }) input: ProfileInput,
  ) {
    return context.inTenant((tx) => resetProfile(tx, parseInput(profileName, input)));
  }

  @FieldResolver(() => User, { description: "Its user." })
  user(@Root() profile: ProfileRow, @Ctx() context: RequestContext) {
    return context.load(UserRow, profile.userId);
  }

  @FieldResolver(() => Device, { description: "Its device." })
  device(@Root() profile: ProfileRow, @Ctx() context: RequestContext) {
    return context.load(DeviceRow, profile.deviceId);
  }

  @FieldResolver(() => SessionStateEnum, {
    nullable: true,
    description: "CHALLENGE or LOCK, while either is open.",
  })
  openDoubt(@Root() profile: ProfileRow) {
    return profile.doubt.open;
  }

  @FieldResolver(() => Boolean, { description: "Whether its models are due or in training." })
  training(@Root() profile: ProfileRow) {
    return profile.trainingRequested > profile.trainingDone;
  }

  @FieldResolver(() => EnrollmentSession, {
    nullable: true,
    description: "Its latest enrollment session.",
  })
  enrollment(@Root() profile: ProfileRow, @Ctx() context: RequestContext) {
    return context.inTenant((tx) => findLatestEnrollment(tx, profile.id));
  }

  @FieldResolver(() => [EnrollmentSession], {
    description: "Its enrollment sessions, newest first: one, and another after each reset.",
  })
  enrollments(@Root() { id: profileId }: ProfileRow, @Ctx() context: RequestContext) {
    const newest = { where: { profileId }, order: { id: "DESC" }, take: MAX_PAGE_SIZE } as const;
    return context.inTenant((tx) => tx.manager.find(EnrollmentRow, newest));
  }

  @FieldResolver(() => ModelVersionConnection, { description: "Its model versions, newest first." })
  modelVersions(
    @Root() { id: profileId }: ProfileRow,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return context.inTenant((tx) => newestFirst(tx.manager, ModelVersionRow, page, { profileId }));
  }

  @FieldResolver(() => [ModelVersion], {
    description:
      "The versions that score it now, with the user's errors for each signal and context.",
  })
  async activeModels(@Root() { id: profileId }: ProfileRow, @Ctx() context: RequestContext) {
    const where = { profileId, status: "ACTIVE" } as const;
    return bestModels({
      models: await context.inTenant((tx) =>
        tx.manager.find(ModelVersionRow, { where, order: { id: "ASC" } }),
      ),
    });
  }

  @FieldResolver(() => SessionConnection, { description: "Its sessions, newest first." })
  sessions(
    @Root() { id: profileId }: ProfileRow,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return context.inTenant((tx) => pageOfSessions(tx, page, { profileId }));
  }
}
