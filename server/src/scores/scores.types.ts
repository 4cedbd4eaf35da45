import type { SessionState } from "@stillme/ml/core";
import type { Signal } from "@stillme/schema";
import { Field, Float, ID, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";
import { SignalEnum } from "../models/models.types.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";

@ObjectType({ description: "One signal's part in a risk score." })
export class SignalPart {
  @Field(() => SignalEnum, { description: "The signal." })
  signal!: Signal;

  @Field(() => Float, {
    description: "A log-likelihood ratio in nats. Positive speaks for the owner.",
  })
  evidence!: number;
}

@ObjectType({ description: "The outcome of one scored batch." })
export class RiskScore {
  @Field(() => ID, { description: "Our id for the score." })
  id!: string;

  @Field(() => Float, { description: "From 0 to 1, with a challenge at 0.5." })
  risk!: number;

  @Field(() => SessionStateEnum, { description: "The session's state after the batch." })
  state!: SessionState;

  @Field(() => [SignalPart], { description: "What each signal said in this batch." })
  parts!: SignalPart[];

  @Field(() => [String], { description: "Why the session was in that state." })
  reasons!: string[];

  @Field(() => [ID], { description: "The versions that scored the batch." })
  modelVersionIds!: string[];

  @Field(() => Date, { description: "When it was scored." })
  scoredAt!: Date;
}

export const RiskScoreConnection = connectionOf(RiskScore);
