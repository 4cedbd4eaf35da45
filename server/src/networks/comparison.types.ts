import type { Signal } from "@stillme/schema";
import { Field, Float, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { SignalEnum } from "../models/models.types.js";

export type FamilyRole = "ACTIVE" | "STAND_IN" | "SHADOW";

const FamilyRoleEnum = defineEnum<FamilyRole>("FamilyRole", "What the policy has a family do.", {
  ACTIVE: "It decides on this signal.",
  STAND_IN: "It is `standard`, and decides where the active family has no model or is late.",
  SHADOW: "It scores, and decides nothing.",
});

@ObjectType({ description: "How a rate is spread over users." })
export class Quartiles {
  @Field(() => Float, { description: "A quarter of the users have less." })
  lower!: number;

  @Field(() => Float, { description: "Half have less." })
  median!: number;

  @Field(() => Float, { description: "Three quarters have less." })
  upper!: number;
}

@ObjectType({ description: "How one family does on one signal, in a sample of the tenant's data." })
export class FamilyComparison {
  @Field(() => String, { description: "The model family." })
  family!: string;

  @Field(() => SignalEnum, { description: "The signal." })
  signal!: Signal;

  @Field(() => FamilyRoleEnum, { description: "Its part in the decision." })
  role!: FamilyRole;

  @Field(() => Int, { description: "The users in the sample, which is the same in every row." })
  usersSampled!: number;

  @Field(() => Int, { description: "Those with an active model." })
  usersWithModel!: number;

  @Field(() => Int, {
    description: "Those with an EER in a context in which `standard` has one too.",
  })
  usersMeasured!: number;

  @Field(() => Quartiles, {
    nullable: true,
    description:
      "The measured users' EERs on single units of their later visits, each a mean over their contexts. Null with none.",
  })
  eer!: Quartiles | null;

  @Field(() => Quartiles, {
    nullable: true,
    description: "The same for `standard`, on the same users and contexts.",
  })
  standardEer!: Quartiles | null;

  @Field(() => Int, { description: "The sampled sessions in which it scored this signal." })
  sessionsScored!: number;

  @Field(() => Int, {
    description:
      "Those that it challenged or locked, on any signal, or would have as a shadow. A shadow's count is a lower bound, and not comparable with the active family's: it starts each session with no doubt, and starts over at a passed challenge.",
  })
  sessionsChallenged!: number;
}
