import type { Signal } from "@stillme/schema";
import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { SignalEnum } from "../models/models.types.js";
import type { EnrollmentEnd } from "./enrollment.entity.js";

const EnrollmentEndEnum = defineEnum<EnrollmentEnd>(
  "EnrollmentEnd",
  "Why an enrollment session ended.",
  {
    BACKEND: "The backend ended it.",
    VISITS: "There was a model, and 10 visits were over.",
    TIME: "There was a model, and 14 days had passed.",
    RESET: "The profile was reset.",
  },
);

@ObjectType({ description: "What has been collected of one signal in one context." })
export class EnrollmentProgress {
  @Field(() => SignalEnum, { description: "The signal." })
  signal!: Signal;

  @Field(() => String, { description: "Such as `moving` or `still`." })
  context!: string;

  @Field(() => Float, {
    description: "How much so far: seconds of motion, strokes, entries or readings.",
  })
  collected!: number;

  @Field(() => Float, { description: "How much a first model needs." })
  needed!: number;
}

@ObjectType({ description: "The period in which a profile collects its owner's samples." })
export class EnrollmentSession {
  @Field(() => ID, { description: "Our id for it." })
  id!: string;

  @Field(() => Int, { description: "The strong logins that it has vouched for." })
  visits!: number;

  @Field(() => Date, { description: "When it opened." })
  openedAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it ended. Null while it is open." })
  endedAt!: Date | null;

  @Field(() => EnrollmentEndEnum, { nullable: true, description: "Why it ended." })
  endReason!: EnrollmentEnd | null;

  @Field(() => Date, {
    nullable: true,
    description: "When the profile was reset, and what this enrollment collected was deleted.",
  })
  resetAt!: Date | null;
}
