import type { SessionState } from "@stillme/ml/core";
import { ArgsType, Field, ID, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import { AgeFlagEnum } from "../minors/minors.types.js";
import type { AgeFlag } from "../sessions/session.entity.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";
import type { EventType } from "./event.entity.js";

export const EventTypeEnum = defineEnum<EventType>("EventType", "What an event records.", {
  STATE_CHANGED:
    "Evidence or a challenge changed a session's state. A lapse to UNKNOWN is no event.",
  CHALLENGE_PASSED: "The backend reported a passed challenge.",
  CHALLENGE_FAILED: "The backend reported a failed challenge.",
  SESSION_ENDED: "A session ended.",
  NEW_DEVICE: "A known user signed in on a further device.",
  DEVICE_REVOKED: "A device was revoked.",
  CONSENT_GIVEN: "A user's consent was recorded.",
  CONSENT_WITHDRAWN: "A user's consent was withdrawn.",
  ENROLLMENT_OPENED: "A profile began to enroll.",
  ENROLLMENT_ENDED: "A profile's enrollment ended.",
  MODEL_ACTIVATED: "A profile has other active models.",
  MARKED_AS_FRAUD: "A session was marked as fraud.",
  MARKED_AS_OWNER: "A challenged or locked session was marked as the owner's.",
  LOCKED_IN_REVIEW: "A member or a key locked a session.",
  UNLOCKED_IN_REVIEW: "A member or a key cleared the doubt on a session's device.",
  WEIGHTS_HELD: "A change of a user's feature weights waits for them to agree.",
  WEIGHTS_AGREED: "A user agreed to a change of their feature weights.",
  AGE_FLAG_CHANGED: "A session's age flag changed.",
  PROFILE_RESET: "A profile's samples and models were deleted.",
});

@ObjectType({ description: "A durable record of a change, in the order of commit." })
export class Event {
  @Field(() => String, { description: "Pass it as `after` to go on from here." })
  cursor!: string;

  @Field(() => EventTypeEnum, { description: "What happened." })
  type!: EventType;

  @Field(() => ID, { nullable: true, description: "The session that it concerns." })
  sessionId!: string | null;

  @Field(() => SessionStateEnum, {
    nullable: true,
    description: "The new state, for STATE_CHANGED.",
  })
  state!: SessionState | null;

  @Field(() => SessionStateEnum, {
    nullable: true,
    description: "The state before, for STATE_CHANGED.",
  })
  previousState!: SessionState | null;

  @Field(() => [String], { nullable: true, description: "Why, for STATE_CHANGED." })
  reasons!: string[] | null;

  @Field(() => ID, { nullable: true, description: "The key whose call caused it." })
  secretKeyId!: string | null;

  @Field(() => Date, { description: "When it happened." })
  occurredAt!: Date;

  @Field(() => Boolean, {
    description: "Whether the change of state was decided in monitor mode, and kept from the app.",
  })
  monitored!: boolean;

  @Field(() => AgeFlagEnum, { nullable: true, description: "The new flag, for AGE_FLAG_CHANGED." })
  ageFlag!: AgeFlag | null;
}

export const EventConnection = connectionOf(Event);

@ArgsType()
export class FollowArgs {
  @Field(() => String, {
    nullable: true,
    description:
      'Resume after this cursor; "0" is the start of the log. Left out, only new events come.',
  })
  after?: string | null;
}
