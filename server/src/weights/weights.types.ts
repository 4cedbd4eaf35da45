import type { Feature } from "@stillme/ml/core";
import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import type { WeightCause } from "./weights.entity.js";

export const FeatureEnum = defineEnum<Feature>(
  "Feature",
  "A sensor or kind of reading that can be weighted.",
  {
    accelerometer: "Acceleration.",
    orientation: "How the phone is held.",
    magnetometer: "The magnetic field.",
    gyroscope: "Rotation.",
    touch: "Touch and typing. It is reserved.",
    light: "Ambient light.",
    pressure: "Air pressure.",
    temperature: "Temperature.",
    gps: "Features of the place, never coordinates.",
    microphone: "Features of sound, never audio.",
    battery: "Charge and charging.",
    wifi: "Features of networks, never their names.",
  },
);

const WeightCauseEnum = defineEnum<WeightCause>("WeightCause", "Why weights changed.", {
  MEASURED: "A model measured how well each feature tells the user apart.",
  PASSED_CHALLENGE: "The owner was doubted, so the features behind the doubt were lowered.",
  FAILED_CHALLENGE: "The doubt was right, so they were raised.",
  RANKED: "A ranking was proposed.",
  AGREED: "The user agreed to what was held.",
});

@ObjectType({ description: "One feature's weight for one user." })
export class FeatureWeight {
  @Field(() => FeatureEnum, { description: "The feature." })
  feature!: Feature;

  @Field(() => Float, { description: "The weight in effect, up to 1." })
  weight!: number;

  @Field(() => Float, { description: "What it becomes if the user agrees." })
  proposedWeight!: number;

  @Field(() => Float, {
    nullable: true,
    description:
      "How well it tells the user from others, from 0 to 1. Null until a model in a shared space has it.",
  })
  measured!: number | null;

  @Field(() => Boolean, { description: "Whether context readings of it are asked for." })
  inUse!: boolean;

  @Field(() => Boolean, { description: "A reserved feature cannot be ranked or lowered." })
  reserved!: boolean;
}

@ObjectType({ description: "A user's feature weights." })
export class FeatureWeights {
  @Field(() => [FeatureWeight], { description: "All twelve." })
  features!: FeatureWeight[];

  @Field(() => Boolean, { description: "Whether a change waits for the user to agree." })
  changeHeld!: boolean;

  @Field(() => Int, {
    description: "Pass it to `agreeToWeights`, so that the user agrees to what they saw.",
  })
  revision!: number;

  @Field(() => Boolean, { description: "Whether the user has set a PIN for agreeing." })
  hasPin!: boolean;
}

@ObjectType({ description: "One step in the history of a user's weights." })
export class WeightChange {
  @Field(() => WeightCauseEnum, { description: "Why they changed." })
  cause!: WeightCause;

  @Field(() => [FeatureWeight], { description: "The weights after it." })
  features!: FeatureWeight[];

  @Field(() => Date, { description: "When." })
  changedAt!: Date;
}

export const WeightChangeConnection = connectionOf(WeightChange);

@InputType({ description: "A user's ranking of features." })
export class RankFeaturesInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => [FeatureEnum], {
    description: "Best first. Others keep their weights, and an empty list withdraws a ranking.",
  })
  ranking!: Feature[];
}

@InputType({ description: "A user's agreement to the change that is held." })
export class AgreeToWeightsInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => Int, { description: "The revision that the user was shown." })
  revision!: number;

  @Field(() => String, {
    nullable: true,
    description:
      "What the user typed. Leave it out only if the backend has made sure of them by itself.",
  })
  pin?: string | null;
}

@InputType({
  description:
    "A PIN for agreeing to changes of weights. It must differ from what unlocks the phone.",
})
export class SetWeightsPinInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => String, { description: "From 4 to 64 characters." })
  pin!: string;

  @Field(() => String, {
    nullable: true,
    description:
      "The PIN so far. Leave it out only for the first, or if the backend has made sure of the user by itself.",
  })
  currentPin?: string | null;
}
