import type { WhyUnmeasured } from "@stillme/ml/core";
import { Field, Float, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";

export const WhyUnmeasuredEnum = defineEnum<WhyUnmeasured>(
  "WhyUnmeasured",
  "Why a model shows no error rates.",
  {
    NO_LATER_DATA:
      "The user has no later visit with 20 trials, after enough earlier ones for a model.",
    TOO_FEW_PEOPLE:
      "The tenant has too few other people to play impostors, or this is a solo model.",
  },
);

@ObjectType({ description: "A rate from 0 to 1, with a 95% interval." })
export class Rate {
  @Field(() => Float, { description: "The rate." })
  value!: number;

  @Field(() => Float, { description: "The low end of the interval." })
  low!: number;

  @Field(() => Float, { description: "The high end." })
  high!: number;
}

@ObjectType({ description: "The errors at one threshold." })
export class OperatingPoint {
  @Field(() => Float, { description: "The share of other people's trials accepted." })
  far!: number;

  @Field(() => Float, { description: "The share of the owner's rejected." })
  frr!: number;
}

@ObjectType({ description: "The trials whose scores lie in a range." })
export class ScoreBin {
  @Field(() => Float, {
    description: "The range's middle, as a log-likelihood ratio. Positive speaks for the owner.",
  })
  score!: number;

  @Field(() => Float, { description: "The share of the owner's trials." })
  genuine!: number;

  @Field(() => Float, { description: "The share of other people's." })
  impostor!: number;
}

@ObjectType({
  description:
    "Errors on a user's later visits, against people held out of the model. A trial is a single window, stroke, entry or reading, and a session adds up many.",
})
export class UserErrors {
  @Field(() => Rate, { description: "The equal error rate." })
  eer!: Rate;

  @Field(() => Rate, {
    description: "The share of other people's trials that speak for the owner.",
  })
  far!: Rate;

  @Field(() => Rate, { description: "The share of the owner's trials that do not." })
  frr!: Rate;

  @Field(() => [OperatingPoint], { description: "From accepting all to rejecting all." })
  detCurve!: OperatingPoint[];

  @Field(() => [ScoreBin], { description: "How both sides' scores spread, lowest first." })
  scoreBins!: ScoreBin[];

  @Field(() => Int, { description: "The owner's trials." })
  genuineTrials!: number;

  @Field(() => Int, { description: "Other people's." })
  impostorTrials!: number;
}

@ObjectType({ description: "A new version and the active one, on the same held-out trials." })
export class Comparison {
  @Field(() => Float, { description: "The active version's equal error rate." })
  activeEer!: number;

  @Field(() => Float, { description: "The new one's." })
  candidateEer!: number;
}
