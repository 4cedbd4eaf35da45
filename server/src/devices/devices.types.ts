import { Field, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";

@ObjectType({ description: "One installation of the app." })
export class Device {
  @Field(() => String, { nullable: true, description: "What the backend called it." })
  name!: string | null;

  @Field(() => Date, { description: "When it first appeared." })
  createdAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it was revoked, if it was." })
  revokedAt!: Date | null;
}

export const DeviceConnection = connectionOf(Device);
