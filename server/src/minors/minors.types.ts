import { Field, Float, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import type { AgeFlag } from "../sessions/session.entity.js";

export const AgeFlagEnum = defineEnum<AgeFlag>(
  "AgeFlag",
  "What touch suggests of a person's age. It is advice, never proof.",
  {
    LIKELY_MINOR: "Like the minors that the detector knows.",
    LIKELY_ADULT: "Like the adults that it knows.",
    UNKNOWN: "It cannot tell.",
  },
);

export type WhyAgeUnknown = "NO_DETECTOR" | "TOO_FEW_STROKES" | "UNFAMILIAR_INPUT" | "UNDECIDED";

const WhyAgeUnknownEnum = defineEnum<WhyAgeUnknown>(
  "WhyAgeUnknown",
  "Why an age flag is unknown.",
  {
    NO_DETECTOR: "The tenant has no trained detector.",
    TOO_FEW_STROKES: "There has been too little touch.",
    UNFAMILIAR_INPUT:
      "The touch is unlike the detector's training data, as from another device or app.",
    UNDECIDED: "The evidence points neither way.",
  },
);

@ObjectType({ description: "From the youngest to the oldest." })
export class AgeRange {
  @Field(() => Float, { description: "In years." })
  youngest!: number;

  @Field(() => Float, { description: "In years." })
  oldest!: number;
}

@ObjectType({ description: "The tenant's detector, with its error on people held out by turns." })
export class MinorDetector {
  @Field(() => Float, { description: "The equal error rate, from 0 to 1." })
  eer!: number;

  @Field(() => Float, { description: "The low end of its 95% interval." })
  eerLow!: number;

  @Field(() => Float, { description: "The high end." })
  eerHigh!: number;

  @Field(() => Int, { description: "The minors that it learned from." })
  minors!: number;

  @Field(() => Int, { description: "The adults." })
  adults!: number;

  @Field(() => AgeRange, {
    nullable: true,
    description: "Their ages, where known. It has learned nothing of other ages.",
  })
  minorAges!: AgeRange | null;

  @Field(() => AgeRange, { nullable: true, description: "Their ages, where known." })
  adultAges!: AgeRange | null;

  @Field(() => Date, { description: "When it was trained." })
  createdAt!: Date;
}

@ObjectType({ description: "Where the tenant's minor detection stands." })
export class MinorDetection {
  @Field(() => MinorDetector, {
    nullable: true,
    description: "Null until there are enough examples.",
  })
  detector!: MinorDetector | null;

  @Field(() => Int, {
    description: "How many more minors must enroll with touch for a first detector.",
  })
  minorsNeeded!: number;

  @Field(() => Int, { description: "How many more adults." })
  adultsNeeded!: number;
}

@ObjectType({ description: "An age flag. It never locks anything." })
export class AgeEstimate {
  @Field(() => AgeFlagEnum, { description: "The flag." })
  flag!: AgeFlag;

  @Field(() => Float, { nullable: true, description: "From 0.5 to 1. Null when unknown." })
  confidence!: number | null;

  @Field(() => WhyAgeUnknownEnum, { nullable: true, description: "Why, when it is unknown." })
  whyUnknown!: WhyAgeUnknown | null;
}

@ObjectType({
  description:
    "The flags of a user's last 20 flagged sessions, summed up. Its confidence is the share that agree.",
})
export class UserAgeEstimate extends AgeEstimate {
  @Field(() => Int, { description: "How many ended as likely minor." })
  minorSessions!: number;

  @Field(() => Int, { description: "How many as likely adult." })
  adultSessions!: number;
}
