import type { SessionState } from "@stillme/ml/core";
import { Ctx, Field, Float, ID, Int, ObjectType, Root } from "type-graphql";
import type { RequestContext } from "../api/context.js";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { Profile } from "../profiles/profiles.types.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";
import type { JobStatus } from "./networks.entity.js";

export const JobStatusEnum = defineEnum<JobStatus>("JobStatus", "Where a training job is.", {
  QUEUED: "It waits for a worker.",
  RUNNING: "A worker has it, or is about to try it again.",
  DONE: "Its models are stored.",
  FAILED: "It failed three times.",
  CANCELED: "It was stopped, or its samples were deleted.",
});

@ObjectType({ description: "The training of one profile's networks in one family." })
export class TrainingJob {
  @Field(() => ID, { description: "Our id for the job." })
  id!: string;

  @Field(() => String, { description: "The model family." })
  family!: string;

  @Field(() => JobStatusEnum, { description: "Where it is." })
  status!: JobStatus;

  @Field(() => Float, { description: "From 0 to 1." })
  progress!: number;

  @Field(() => Int, { description: "How often a worker has started it." })
  attempts!: number;

  @Field(() => String, { nullable: true, description: "What its worker runs on." })
  backend!: string | null;

  @Field(() => String, { nullable: true, description: "Why its last attempt failed." })
  error!: string | null;

  @Field(() => Date, { description: "When it was queued." })
  createdAt!: Date;

  @Field(() => Profile, { description: "The profile that it trains." })
  profile(@Root("profileId") id: string, @Ctx() context: RequestContext) {
    return context.load(ProfileRow, id);
  }
}

export const TrainingJobConnection = connectionOf(TrainingJob);

@ObjectType({ description: "A shadow family's own view of a session. It raises no event." })
export class ShadowState {
  @Field(() => String, { description: "The model family." })
  family!: string;

  @Field(() => SessionStateEnum, { description: "The state by its evidence alone." })
  state!: SessionState;

  @Field(() => Float, { description: "The risk by its evidence alone." })
  risk!: number;
}
