import { Field, ID, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import type { Role } from "./member.entity.js";

export const RoleEnum = defineEnum<Role>("Role", "What a member may do in a tenant.", {
  ADMIN: "Everything: the scope ADMIN.",
  ANALYST: "Read and review: the scopes READ and REVIEW.",
});

@ObjectType({ description: "A person who signs in to the tenant's console." })
export class Member {
  @Field(() => ID, { description: "Our id for them." })
  id!: string;

  @Field(() => String, { description: "The address with which they sign in." })
  email!: string;

  @Field(() => RoleEnum, { description: "Their role here." })
  role!: Role;

  @Field(() => Boolean, { description: "The operator is an admin of every tenant, for good." })
  isOperator!: boolean;

  @Field(() => Boolean, { description: "Whether signing in takes a code." })
  hasSecondFactor!: boolean;
}

@ObjectType({ description: "An invitation that has not been accepted." })
export class Invitation {
  @Field(() => ID, { description: "Our id for it." })
  id!: string;

  @Field(() => String, { description: "Who is invited." })
  email!: string;

  @Field(() => RoleEnum, { description: "The role that they get." })
  role!: Role;

  @Field(() => Date, { description: "When its link stops working." })
  expiresAt!: Date;
}

@ObjectType({ description: "What the holder of an invitation's link may know of it." })
export class InvitationOffer extends Invitation {
  @Field(() => ID, { description: "The tenant that invites." })
  tenantId!: string;

  @Field(() => String, { description: "Its name." })
  tenantName!: string;

  @Field(() => Boolean, { description: "Whether accepting takes an existing account's password." })
  hasAccount!: boolean;
}
