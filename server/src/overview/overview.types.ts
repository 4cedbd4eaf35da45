import type { SessionState } from "@stillme/ml/core";
import { Field, Float, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { Rate } from "../models/errors.types.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";

export type Period = "HOUR" | "DAY" | "WEEK" | "MONTH";

export const PeriodEnum = defineEnum<Period>("Period", "How far to look back.", {
  HOUR: "60 minutes.",
  DAY: "24 hours.",
  WEEK: "7 days, in steps of 6 hours.",
  MONTH: "30 days, by UTC.",
});

@ObjectType({ description: "How many open sessions are in a state." })
export class StateCount {
  @Field(() => SessionStateEnum, { description: "As decided, also in monitor mode." })
  state!: SessionState;

  @Field(() => Int, { description: "How many." })
  sessions!: number;
}

@ObjectType({ description: "Counts of sessions. Each counts once, where its doubt arose." })
export class ActivityCounts {
  @Field(() => Int, { description: "Those that started." })
  sessions!: number;

  @Field(() => Int, { description: "Those that started with a model, and did not enroll." })
  guarded!: number;

  @Field(() => Int, { description: "Those that were challenged and not locked." })
  challenges!: number;

  @Field(() => Int, { description: "Those that were locked." })
  locks!: number;

  @Field(() => Int, {
    description:
      "Of those that the models doubted, the ones that passed or were marked as the owner's.",
  })
  falseChallenges!: number;

  @Field(() => Int, {
    description: "Of those that the models doubted, the ones that await review.",
  })
  undecided!: number;

  @Field(() => Int, { description: "Those that were marked as fraud." })
  frauds!: number;
}

@ObjectType({ description: "The counts of one step of a period." })
export class ActivityStep extends ActivityCounts {
  @Field(() => Date, { description: "When the step begins." })
  from!: Date;
}

@ObjectType({ description: "A tenant's sessions and doubts over a period." })
export class Activity {
  @Field(() => [ActivityStep], { description: "Oldest first. The last is unfinished." })
  steps!: ActivityStep[];

  @Field(() => Int, { description: "The length of a step." })
  stepMs!: number;

  @Field(() => ActivityCounts, { description: "The sum of the steps." })
  total!: ActivityCounts;

  @Field(() => Int, { description: "Guarded sessions that are neither fraud nor undecided." })
  ownerSessions!: number;

  @Field(() => Rate, {
    nullable: true,
    description: "False challenges among `ownerSessions`, to set against the policy's rate.",
  })
  falseChallengeRate!: Rate | null;

  @Field(() => Rate, {
    nullable: true,
    description: "The same, were every undecided session an owner's.",
  })
  highestRate!: Rate | null;
}

@ObjectType({ description: "The users whose EER lies in a range." })
export class EerBin {
  @Field(() => Float, { description: "Its low end." })
  from!: number;

  @Field(() => Float, { description: "Its high end. The last range takes all above it too." })
  to!: number;

  @Field(() => Int, { description: "How many." })
  users!: number;
}

@ObjectType({ description: "How users' EERs spread. See `UserSummary.eer` for which one counts." })
export class EerSpread {
  @Field(() => Int, { description: "All of the tenant's users." })
  users!: number;

  @Field(() => Int, { description: "Those with a measured EER." })
  measured!: number;

  @Field(() => Float, { nullable: true, description: "The median among them." })
  median!: number | null;

  @Field(() => [EerBin], { description: "From 0 to 0.5." })
  bins!: EerBin[];
}

@ObjectType({ description: "How far a tenant has come toward its first scored session." })
export class SetupProgress {
  @Field(() => Boolean, { description: "A backend has started a session." })
  sessionStarted!: boolean;

  @Field(() => Boolean, { description: "A phone has sent samples." })
  samplesReceived!: boolean;

  @Field(() => Boolean, { description: "A user has a model." })
  modelTrained!: boolean;

  @Field(() => Boolean, { description: "A session has a risk score." })
  sessionScored!: boolean;
}
