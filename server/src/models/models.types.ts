import type { Signal } from "@stillme/schema";
import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import type { ModelStatus } from "./model.entity.js";

export const SignalEnum = defineEnum<Signal>(
  "Signal",
  "A kind of behavior that a phone can measure.",
  {
    motion: "How the phone moves.",
    touch: "Taps and swipes.",
    keys: "The timing of typing.",
    context: "Readings of the surroundings.",
  },
);

export const ModelStatusEnum = defineEnum<ModelStatus>(
  "ModelStatus",
  "Where a version is in its life.",
  {
    TRAINING: "It is being fitted.",
    ACTIVE: "It is in use.",
    RETIRED: "Another version replaced it.",
    FAILED: "It could not be fitted.",
  },
);

@ObjectType({
  description:
    "Errors on single windows of the enrollment that the fit did not see. They are no estimate of later days.",
})
export class HeldOutErrors {
  @Field(() => Float, { description: "The equal error rate, from 0 to 1." })
  eer!: number;

  @Field(() => Int, { description: "The owner's windows." })
  genuineTrials!: number;

  @Field(() => Int, { description: "Other people's windows." })
  impostorTrials!: number;
}

@ObjectType({ description: "An immutable model of one profile, for one signal in one context." })
export class ModelVersion {
  @Field(() => ID, { description: "Our id for the version." })
  id!: string;

  @Field(() => String, { description: "The model family, such as `standard`." })
  family!: string;

  @Field(() => SignalEnum, { description: "The signal that it scores." })
  signal!: Signal;

  @Field(() => String, { description: "Such as `moving` or `still`." })
  context!: string;

  @Field(() => ModelStatusEnum, { description: "Where it is in its life." })
  status!: ModelStatus;

  @Field(() => ID, {
    nullable: true,
    description:
      "The tenant's shared space that it was fitted in. Null for a solo model, which serves where there is no other.",
  })
  sharedSpaceId!: string | null;

  @Field(() => Float, { description: "How much it learned from: seconds, for motion." })
  amount!: number;

  @Field(() => HeldOutErrors, {
    nullable: true,
    description: "Null for a solo model, or with too few trials.",
  })
  heldOut!: HeldOutErrors | null;

  @Field(() => String, { nullable: true, description: "Why its training failed." })
  error!: string | null;

  @Field(() => Date, { description: "When it was fitted." })
  createdAt!: Date;
}

export const ModelVersionConnection = connectionOf(ModelVersion);
