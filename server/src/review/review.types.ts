import type { SessionState } from "@stillme/ml/core";
import { ArgsType, Field, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf, PageArgs } from "../api/paging.js";
import { SessionStateEnum } from "../sessions/session-status.types.js";
import type { ReviewStatus } from "./review.entity.js";

const ReviewStatusEnum = defineEnum<ReviewStatus>("ReviewStatus", "What came of a doubt.", {
  OPEN: "Nobody has answered or judged it.",
  PASSED: "A challenge was passed. If the models raised the doubt, it was a false challenge.",
  OWNER: "It was marked as the owner's. If the models raised the doubt, it was a false challenge.",
  FRAUD: "It was marked as fraud.",
});

@ObjectType({ description: "A session that was challenged or locked, or would have been." })
export class Review {
  @Field(() => ReviewStatusEnum, { description: "What came of it." })
  status!: ReviewStatus;

  @Field(() => SessionStateEnum, { description: "The gravest state that it reached." })
  state!: SessionState;

  @Field(() => Date, { description: "When the doubt arose." })
  openedAt!: Date;
}

export const ReviewConnection = connectionOf(Review);

@ArgsType()
export class ReviewsArgs extends PageArgs {
  @Field(() => ReviewStatusEnum, { defaultValue: "OPEN", description: "Which to list." })
  status!: ReviewStatus;
}
