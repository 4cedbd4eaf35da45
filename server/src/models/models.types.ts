import type { WhyUnmeasured } from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import { Field, Float, ID, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import { Comparison, UserErrors, WhyUnmeasuredEnum } from "./errors.types.js";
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
    SHADOW: "It did worse than the active version on the same trials, and is kept unused.",
    ACTIVE: "It is in use.",
    RETIRED: "Another version replaced it.",
    FAILED: "It could not be fitted.",
  },
);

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

  @Field(() => Float, {
    description: "How much it learned from: seconds of motion, strokes, entries or readings.",
  })
  amount!: number;

  @Field(() => String, { nullable: true, description: "Why its training failed." })
  error!: string | null;

  @Field(() => Date, { description: "When it was fitted." })
  createdAt!: Date;

  @Field(() => UserErrors, {
    nullable: true,
    description:
      "Its recipe's errors on the user's later visits. Null where there is too little data.",
  })
  errors!: UserErrors | null;

  @Field(() => WhyUnmeasuredEnum, {
    nullable: true,
    description: "Why it has no errors. Only the `standard` family's are measured.",
  })
  whyUnmeasured!: WhyUnmeasured | null;

  @Field(() => Comparison, {
    nullable: true,
    description:
      "How it did against the version that was active. Null if there was none, or too few trials.",
  })
  comparison!: Comparison | null;
}

export const ModelVersionConnection = connectionOf(ModelVersion);
