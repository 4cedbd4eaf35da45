import { ArgsType, Field, ID, ObjectType } from "type-graphql";
import type { Role } from "../members/member.entity.js";
import { RoleEnum } from "../members/members.types.js";
import { TenantSummary } from "../tenants/tenants.types.js";

@ObjectType({ description: "The person who is signed in to the console." })
export class Account {
  @Field(() => ID, { description: "Our id for them." })
  id!: string;

  @Field(() => String, { description: "The address with which they sign in." })
  email!: string;

  @Field(() => Boolean, { description: "The operator creates tenants, and is an admin of each." })
  isOperator!: boolean;
}

@ObjectType({ description: "A tenant that an account can open." })
export class TenantAccess extends TenantSummary {
  @Field(() => RoleEnum, { description: "The account's role in it." })
  role!: Role;
}

@ObjectType({ description: "A new secret for an authenticator app." })
export class SecondFactorSecret {
  @Field(() => String, { description: "In base 32, to type in." })
  secret!: string;

  @Field(() => String, { description: "As an `otpauth:` address, for a QR code." })
  uri!: string;
}

@ArgsType()
export class ProofArgs {
  @Field(() => String, { description: "The account's password." })
  password!: string;

  @Field(() => String, { nullable: true, description: "The code, if it has a second factor." })
  code?: string | null;
}
