import { ENOUGH_TO_TRAIN, parseSlotKey } from "@stillme/ml/core";
import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, profileName } from "../api/inputs.js";
import { findById } from "../database/find.js";
import { ProfileInput } from "../profiles/profiles.types.js";
import { EnrollmentRow } from "./enrollment.entity.js";
import { endEnrollment } from "./enrollment.service.js";
import { EnrollmentProgress, EnrollmentSession } from "./enrollment.types.js";

@Resolver(() => EnrollmentSession)
export class EnrollmentResolver {
  @Allow("SESSIONS", "READ")
  @Query(() => EnrollmentSession, { nullable: true, description: "One enrollment session." })
  enrollmentSession(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "Its id." }) id: string,
  ) {
    return context.inTenant((tx) => findById(tx, EnrollmentRow, id));
  }

  @Allow("SESSIONS")
  @Mutation(() => EnrollmentSession, {
    description: "Ends a profile's enrollment, and trains on all that it collected.",
  })
  endEnrollment(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The profile." }) input: ProfileInput,
  ) {
    return context.inTenant((tx) => endEnrollment(tx, parseInput(profileName, input)));
  }

  @FieldResolver(() => [EnrollmentProgress], {
    description: "What it has collected, by signal and context.",
  })
  progress(@Root() enrollment: EnrollmentRow): EnrollmentProgress[] {
    return Object.entries(enrollment.progress.collected).map(([key, collected]) => {
      const slot = parseSlotKey(key);
      return { ...slot, collected, needed: ENOUGH_TO_TRAIN[slot.signal] };
    });
  }
}
