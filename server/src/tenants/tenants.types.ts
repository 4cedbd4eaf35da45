import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";

@ObjectType({ description: "A tenant as the operator sees it." })
export class TenantSummary {
  @Field(() => ID, { description: "Our id for the tenant." })
  id!: string;

  @Field(() => String, { description: "The name that the operator gave it." })
  name!: string;

  @Field(() => Date, { description: "When it was created." })
  createdAt!: Date;
}

@ObjectType({ description: "One app or company. Nothing crosses tenants." })
export class Tenant extends TenantSummary {}

export const TenantSummaryConnection = connectionOf(TenantSummary);

@ObjectType({ description: "A tenant and a key for its backend." })
export class TenantKey {
  @Field(() => ID, { description: "Our id for the tenant." })
  tenantId!: string;

  @Field(() => String, { description: "Shown this once: only its hash is kept." })
  secretKey!: string;
}

@ObjectType({ description: "A tenant's rules for deciding and keeping." })
export class Policy {
  @Field(() => Float, { description: "The share of owners' sessions that may draw a challenge." })
  challengeRate!: number;

  @Field(() => Int, { description: "How long ordinary batches are kept." })
  batchRetentionMinutes!: number;

  @Field(() => Int, { description: "How long risk scores are kept." })
  scoreRetentionDays!: number;
}

@InputType({ description: "Changes to the policy. What is left out stays." })
export class PolicyInput {
  @Field(() => Float, { nullable: true, description: "From 0.0001 to 0.5. The default is 0.05." })
  challengeRate?: number | null;

  @Field(() => Int, { nullable: true, description: "From 0 to 525,600. The default is 60." })
  batchRetentionMinutes?: number | null;

  @Field(() => Int, { nullable: true, description: "From 0 to 3,650. The default is 30." })
  scoreRetentionDays?: number | null;
}
