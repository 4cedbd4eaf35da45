import { Field, ID, InputType, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";

@ObjectType({ description: "What is known of one user on one device." })
export class Profile {
  @Field(() => Date, { description: "When the user first signed in on the device." })
  createdAt!: Date;
}

export const ProfileConnection = connectionOf(Profile);

@InputType({ description: "Names one user on one device." })
export class ProfileInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => ID, { description: "The id that the app keeps." })
  device!: string;
}
