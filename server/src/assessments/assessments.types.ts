import type { SessionState } from "@stillme/ml/core";
import { ArgsType, Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf, PageArgs } from "../api/paging.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";
import type { ActionDecision } from "./assessment.entity.js";

const ActionDecisionEnum = defineEnum<ActionDecision>(
  "ActionDecision",
  "What to do about an action.",
  {
    PROCEED: "The session is allowed or verified.",
    STEP_UP: "Ask for a password or passkey, report the outcome, and assess again.",
  },
);

@ObjectType({ description: "The decision on one action, as it is kept on its session's timeline." })
export class Assessment {
  @Field(() => ID, { description: "Our id for the assessment." })
  id!: string;

  @Field(() => ID, { description: "Its session." })
  sessionId!: string;

  @Field(() => String, { description: "The backend's name for the action." })
  action!: string;

  @Field(() => String, { nullable: true, description: "The backend's own reference." })
  reference!: string | null;

  @Field(() => ActionDecisionEnum, {
    description: "What to do. In monitor mode it is always PROCEED.",
  })
  decision!: ActionDecision;

  @Field(() => ActionDecisionEnum, { description: "What enforcing would have said." })
  recordedDecision!: ActionDecision;

  @Field(() => SessionStateEnum, { description: "The session's decided state at the time." })
  state!: SessionState;

  @Field(() => Boolean, {
    description: "Whether a strong login or a passed challenge stood for the owner.",
  })
  verified!: boolean;

  @Field(() => Float, { nullable: true, description: "The session's risk at the time." })
  risk!: number | null;

  @Field(() => [String], { description: "Why it was in that state." })
  reasons!: string[];

  @Field(() => Date, { description: "When it was asked." })
  assessedAt!: Date;
}

export const AssessmentConnection = connectionOf(Assessment);

@InputType({ description: "An action that the person is about to take." })
export class AssessInput {
  @Field(() => ID, { description: "Their session." })
  sessionId!: string;

  @Field(() => String, { description: "A name for the kind of action, such as `payment`." })
  action!: string;

  @Field(() => String, {
    nullable: true,
    description: "The backend's own reference, to find it by.",
  })
  reference?: string | null;
}

@ArgsType()
export class AssessmentsArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: "Only those with this reference." })
  reference?: string | null;
}
