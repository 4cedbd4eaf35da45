import type { SessionState } from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import { ArgsType, Field, Float, ID, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf, PageArgs } from "../api/paging.js";
import { AgeFlagEnum } from "../minors/minors.types.js";
import { Rate } from "../models/errors.types.js";
import { SignalEnum } from "../models/models.types.js";
import type { AgeFlag } from "../sessions/session.entity.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";

export type UserOrder = "LAST_LOGIN" | "FIRST_SEEN" | "ID" | "EER";
export type EnrollmentStatus = "NONE" | "COLLECTING" | "GUARDED" | "ENROLLED";

const UserOrderEnum = defineEnum<UserOrder>("UserOrder", "What users are sorted by.", {
  LAST_LOGIN: "The start of their latest session.",
  FIRST_SEEN: "When they first appeared.",
  ID: "The tenant's own id.",
  EER: "Their EER. Those without one come last.",
});

const EnrollmentStatusEnum = defineEnum<EnrollmentStatus>(
  "EnrollmentStatus",
  "How far a user's most advanced device has come.",
  {
    NONE: "Nothing is being collected, and there is no model.",
    COLLECTING: "It is enrolling, and has no model yet.",
    GUARDED: "It has a first model, and is still enrolling.",
    ENROLLED: "It has a model, and its enrollment has ended.",
  },
);

@ObjectType({ description: "A user in one line, over all of their devices." })
export class UserSummary {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  id!: string;

  @Field(() => SessionStateEnum, {
    nullable: true,
    description: "Open doubt on any device, or else the state of their newest open session.",
  })
  state!: SessionState | null;

  @Field(() => Rate, {
    nullable: true,
    description: "The highest EER among their `standard` models of motion, touch and typing.",
  })
  eer!: Rate | null;

  @Field(() => SignalEnum, { nullable: true, description: "The signal that has that EER." })
  eerSignal!: Signal | null;

  @Field(() => AgeFlagEnum, { description: "What their sessions suggest of their age." })
  ageFlag!: AgeFlag;

  @Field(() => EnrollmentStatusEnum, { description: "How far their enrollment has come." })
  enrollment!: EnrollmentStatus;

  @Field(() => Float, { description: "The share collected of what a first model needs." })
  enrollmentProgress!: number;

  @Field(() => Int, { description: "How many devices they have used that are not revoked." })
  devices!: number;

  @Field(() => Date, { nullable: true, description: "When their latest session started." })
  lastLoginAt!: Date | null;

  @Field(() => Date, { description: "When they first appeared." })
  createdAt!: Date;
}

export const UserSummaryConnection = connectionOf(UserSummary);

@ArgsType()
export class DirectoryArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: "A part of the id, in any letter case." })
  search?: string | null;

  @Field(() => UserOrderEnum, { defaultValue: "LAST_LOGIN", description: "What to sort by." })
  order!: UserOrder;

  @Field(() => Boolean, { defaultValue: true, description: "Whether the highest comes first." })
  descending!: boolean;
}
