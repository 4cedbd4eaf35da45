import { Field, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";

@ObjectType({ description: "One stored row about a user." })
export class UserRecord {
  @Field(() => String, { description: "The table that holds it." })
  table!: string;

  @Field(() => String, {
    description: "Its columns, as JSON. Samples are in `packed`, as `submitSamples` takes them.",
  })
  json!: string;
}

export const UserRecordConnection = connectionOf(UserRecord);
