import { Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import type { AgeGroup } from "./user.entity.js";

const AgeGroupEnum = defineEnum<AgeGroup>("AgeGroup", "What the tenant knows of an age.", {
  MINOR: "Under 18.",
  ADULT: "18 or over.",
});

@ObjectType({ description: "A person, by the tenant's own id." })
export class User {
  @Field(() => Date, {
    nullable: true,
    description: "When consent was recorded. Null without consent.",
  })
  consentedAt!: Date | null;

  @Field(() => Float, { nullable: true, description: "The known age, in years." })
  age!: number | null;

  @Field(() => Date, { description: "When the user first appeared." })
  createdAt!: Date;

  @Field(() => AgeGroupEnum, {
    nullable: true,
    description: "The known age group. Users who have one teach the minor detector.",
  })
  ageGroup!: AgeGroup | null;
}

export const UserConnection = connectionOf(User);

@InputType({ description: "Changes to a user. What is left out stays." })
export class SaveUserInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => Boolean, {
    nullable: true,
    description: "False withdraws consent, which ends the user's sessions at once.",
  })
  consent?: boolean | null;

  @Field(() => Float, { nullable: true, description: "The known age, in years. Null forgets it." })
  age?: number | null;

  @Field(() => AgeGroupEnum, {
    nullable: true,
    description: "In place of `age`, where the years are not known.",
  })
  ageGroup?: AgeGroup | null;
}
