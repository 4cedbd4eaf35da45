import { Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";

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
}
