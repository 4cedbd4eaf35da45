import type { Feature, SessionState } from "@stillme/ml/core";
import { Field, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { FeatureEnum } from "../weights/weights.types.js";

export const SessionStateEnum = defineEnum<SessionState>(
  "SessionState",
  "Whether the person holding the phone is still the owner.",
  {
    LEARNING: "There is no model for this profile yet, or the visit is enrolling.",
    UNKNOWN: "There is a model, but too little fresh evidence.",
    ALLOW: "There is enough evidence for the owner in the last 60 s.",
    CHALLENGE: "There is doubt: ask for a password or passkey.",
    LOCK: "There is strong evidence of someone else, or a challenge failed.",
  },
);

@ObjectType({ description: "How to sample one sensor." })
export class SensorPlan {
  @Field(() => FeatureEnum, { description: "The sensor." })
  feature!: Feature;

  @Field(() => Int, {
    nullable: true,
    description:
      "The time between samples. Null for touch and typing, which are sent as they happen.",
  })
  intervalMs!: number | null;
}

@ObjectType({ description: "What the phone should sample, and how often." })
export class SamplingPlan {
  @Field(() => Int, { description: "The time between batches." })
  batchIntervalMs!: number;

  @Field(() => [SensorPlan], { description: "A sensor that is not listed can be switched off." })
  sensors!: SensorPlan[];
}

@ObjectType({ description: "What a phone may know of its own session." })
export class SessionStatus {
  @Field(() => SessionStateEnum, { description: "The session's state." })
  state!: SessionState;

  @Field(() => Date, {
    nullable: true,
    description:
      "Until when a strong login or a passed challenge stands for the owner. Null once that is over.",
  })
  verifiedUntil!: Date | null;

  @Field(() => SamplingPlan, { description: "What the phone should sample from now on." })
  sampling!: SamplingPlan;
}
