import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import type { ChallengeMethod, Mode } from "./policy.js";

export const ModeEnum = defineEnum<Mode>("Mode", "Whether the app is told of doubt.", {
  ENFORCE: "The app sees challenges and locks.",
  MONITOR: "Decisions are recorded, and the app sees UNKNOWN in place of a challenge or a lock.",
});

export const ChallengeMethodEnum = defineEnum<ChallengeMethod>(
  "ChallengeMethod",
  "How a person was asked to prove who they are.",
  {
    PASSWORD: "A password.",
    PASSKEY: "A passkey, with the user verified.",
    OTHER_DEVICE: "Approval on another device, or a hardware key.",
    CODE_TO_PHONE: "A code sent to the same phone, which a thief holds too.",
    OTHER: "Anything else.",
  },
);

@ObjectType({ description: "A tenant as the operator sees it." })
export class TenantSummary {
  @Field(() => ID, { description: "Our id for the tenant." })
  id!: string;

  @Field(() => String, { description: "The name that the operator gave it." })
  name!: string;

  @Field(() => Boolean, { description: "Whether its users are simulated people, as in the demo." })
  simulated!: boolean;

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

  @Field(() => String, {
    nullable: true,
    description:
      "Shown this once: only its hash is kept. Null in the console, which makes its own keys.",
  })
  secretKey!: string | null;
}

@ObjectType({ description: "A tenant's rules for deciding and keeping." })
export class Policy {
  @Field(() => Float, { description: "The share of owners' sessions that may draw a challenge." })
  challengeRate!: number;

  @Field(() => Int, { description: "How long ordinary batches are kept." })
  batchRetentionMinutes!: number;

  @Field(() => Int, { description: "How long risk scores are kept." })
  scoreRetentionDays!: number;

  @Field(() => ModeEnum, { description: "Whether the app is told of doubt." })
  mode!: Mode;

  @Field(() => [ChallengeMethodEnum], {
    description: "The challenges after which a profile may learn.",
  })
  trustedMethods!: ChallengeMethod[];

  @Field(() => String, {
    description: "The model family that decides on the signals that it reads.",
  })
  family!: string;

  @Field(() => [String], { description: "Families that score beside it, and decide nothing." })
  shadowFamilies!: string[];

  @Field(() => Boolean, {
    description: "Whether samples that look like someone else's are left out of training.",
  })
  triTraining!: boolean;

  @Field(() => [String], {
    description: "The web origins, besides the server's own, from which browsers may call.",
  })
  allowedOrigins!: string[];

  @Field(() => Boolean, {
    description: "Whether a device may download its solo models and its networks.",
  })
  onDeviceScoring!: boolean;
}

@InputType({ description: "Changes to the policy. What is left out stays." })
export class PolicyInput {
  @Field(() => Float, { nullable: true, description: "From 0.0001 to 0.5. The default is 0.05." })
  challengeRate?: number | null;

  @Field(() => Int, { nullable: true, description: "From 0 to 525,600. The default is 60." })
  batchRetentionMinutes?: number | null;

  @Field(() => Int, { nullable: true, description: "From 0 to 3,650. The default is 30." })
  scoreRetentionDays?: number | null;

  @Field(() => ModeEnum, {
    nullable: true,
    description: "The default is ENFORCE. Switching to it drops the doubt that was only monitored.",
  })
  mode?: Mode | null;

  @Field(() => [ChallengeMethodEnum], {
    nullable: true,
    description: "The default is PASSWORD, PASSKEY and OTHER_DEVICE. CODE_TO_PHONE is refused.",
  })
  trustedMethods?: ChallengeMethod[] | null;

  @Field(() => String, {
    nullable: true,
    description:
      "`standard`, which is the default, `deepauthen`, `cnn`, `lstm`, `stsvd`, `mcbg` or `echoia`.",
  })
  family?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "Any of those but `standard`. The default is none.",
  })
  shadowFamilies?: string[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "The default is false. It applies from each profile's next training.",
  })
  triTraining?: boolean | null;

  @Field(() => [String], {
    nullable: true,
    description: "Up to 100, such as `https://bank.example`. The default is none.",
  })
  allowedOrigins?: string[] | null;

  @Field(() => Boolean, { nullable: true, description: "The default is false." })
  onDeviceScoring?: boolean | null;
}
