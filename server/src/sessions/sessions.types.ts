import type { Cause, SessionState } from "@stillme/ml/core";
import { ArgsType, Field, Float, ID, InputType, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf, PageArgs } from "../api/paging.js";
import type { ChallengeMethod } from "../tenants/policy.js";
import { ChallengeMethodEnum } from "../tenants/tenants.types.js";
import type { SessionClock, SessionEnd } from "./session.entity.js";
import { SessionStateEnum, SessionStatus } from "./session-status.types.js";

export const SessionClockEnum = defineEnum<SessionClock>(
  "SessionClock",
  "What a session's time runs on.",
  {
    LIVE: "The server's clock, which sample time may not outrun by more than 60 s.",
    SAMPLE: "Sample time, however fast it arrives. For playing recordings, never for a real phone.",
  },
);

export const SessionEndEnum = defineEnum<SessionEnd>("SessionEnd", "Why a session ended.", {
  BACKEND: "The backend ended it.",
  IDLE: "Nothing was heard of it for 30 minutes.",
  DEVICE_REVOKED: "Its device was revoked.",
  CONSENT_WITHDRAWN: "Its user withdrew consent.",
});

export const DoubtCauseEnum = defineEnum<Cause>("DoubtCause", "What raised a doubt.", {
  motion: "How the phone moves.",
  touch: "Taps and swipes.",
  keys: "The timing of typing.",
  context: "The surroundings.",
  copied_samples: "Samples that repeat the profile's earlier ones.",
  failed_challenge: "A failed challenge.",
  fraud: "A session of the user that was marked as fraud.",
  review: "A lock by a member or a key.",
});

@ObjectType({ description: "One signed-in period on one device." })
export class Session extends SessionStatus {
  @Field(() => ID, { description: "Our id for the session." })
  id!: string;

  @Field(() => Float, {
    nullable: true,
    description: "From 0 to 1, with a challenge at 0.5. Null while learning.",
  })
  risk!: number | null;

  @Field(() => [String], { description: "Why it is in its state, in plain words." })
  reasons!: string[];

  @Field(() => Boolean, { description: "Whether its samples are being learned from." })
  enrolling!: boolean;

  @Field(() => SessionClockEnum, { description: "What its time runs on." })
  clock!: SessionClock;

  @Field(() => Date, { description: "When it started." })
  startedAt!: Date;

  @Field(() => Date, { description: "When it was last active." })
  lastSeenAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it ended. Null while it is open." })
  endedAt!: Date | null;

  @Field(() => SessionEndEnum, { nullable: true, description: "Why it ended." })
  endReason!: SessionEnd | null;

  @Field(() => SessionStateEnum, {
    description:
      "The state as decided. In monitor mode it shows the challenges and locks that `state` hides.",
  })
  decidedState!: SessionState;

  @Field(() => [DoubtCauseEnum], { description: "What raised the open doubt, if there is any." })
  causes!: Cause[];

  @Field(() => Date, { nullable: true, description: "When it was marked as fraud, if it was." })
  markedAsFraudAt!: Date | null;
}

export const SessionConnection = connectionOf(Session);

@ObjectType({ description: "A session and a token for its phone." })
export class SessionGrant {
  @Field(() => String, {
    description: "It sends samples for this session and hears its state, and does nothing else.",
  })
  token!: string;

  @Field(() => Date, { description: "Renew the token before this." })
  tokenExpiresAt!: Date;

  @Field(() => Session, { description: "The session." })
  session!: Session;
}

@InputType({ description: "A login that the backend has accepted." })
export class StartSessionInput {
  @Field(() => ID, { description: "The tenant's own id for the person." })
  user!: string;

  @Field(() => ID, { description: "The random id that the app keeps." })
  device!: string;

  @Field(() => String, { nullable: true, description: "A name for people to know the device by." })
  deviceName?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "True records consent and false withdraws it. Left out, what is on record holds.",
  })
  consent?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "Whether this login was strong enough to learn from.",
  })
  enroll?: boolean | null;

  @Field(() => SessionClockEnum, { nullable: true, description: "The default is LIVE." })
  clock?: SessionClock | null;
}

@InputType({ description: "The outcome of asking for a password or passkey." })
export class ReportChallengeInput {
  @Field(() => ID, { description: "The session in which it was asked for." })
  sessionId!: string;

  @Field(() => Boolean, { description: "True clears the profile's doubt, and false locks it." })
  passed!: boolean;

  @Field(() => ChallengeMethodEnum, {
    nullable: true,
    description:
      "The default is PASSWORD. The profile learns only after one that the policy trusts.",
  })
  method?: ChallengeMethod | null;
}

@ArgsType()
export class SessionsArgs extends PageArgs {
  @Field(() => Boolean, { defaultValue: false, description: "Only those that have not ended." })
  open!: boolean;
}
