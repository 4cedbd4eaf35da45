// Written by `npm run schema`. Change the server's resolvers, not this file.

export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  /** Bytes, in base64 with padding. */
  Base64: { input: string; output: string; }
  /** A date-time string at UTC, such as 2007-12-03T10:15:30Z, compliant with the `date-time` format outlined in section 5.6 of the RFC 3339 profile of the ISO 8601 standard for representation of dates and times using the Gregorian calendar.This scalar is serialized to a string in ISO 8601 format and parsed from a string in ISO 8601 format. */
  DateTimeISO: { input: string; output: string; }
};

/** One feature of the surroundings. */
export type ContextColumnInput = {
  /** As `group.name`, such as `light.lux`. */
  name: Scalars['String']['input'];
  /** One for each time. Null is a missing value. */
  values: Array<InputMaybe<Scalars['Float']['input']>>;
};

/** Readings of the surroundings: features or salted hashes, never coordinates or names. */
export type ContextInput = {
  /** The features. */
  columns: Array<ContextColumnInput>;
  /** Times in ms, on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
};

/** One installation of the app. */
export type Device = {
  /** When it first appeared. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** The random id that the app keeps. */
  id: Scalars['ID']['output'];
  /** What the backend called it. */
  name: Maybe<Scalars['String']['output']>;
  /** When it was revoked, if it was. */
  revokedAt: Maybe<Scalars['DateTimeISO']['output']>;
};

/** A page of Device objects. */
export type DeviceConnection = {
  /** What is on this page. */
  nodes: Array<Device>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Why an enrollment session ended. */
export type EnrollmentEnd =
  /** The backend ended it. */
  | 'BACKEND'
  /** The profile was reset, and what this enrollment collected is gone. */
  | 'RESET'
  /** There was a model, and 14 days had passed. */
  | 'TIME'
  /** There was a model, and 10 visits were over. */
  | 'VISITS';

/** What has been collected of one signal in one context. */
export type EnrollmentProgress = {
  /** How much so far: seconds, for motion. */
  collected: Scalars['Float']['output'];
  /** Such as `moving` or `still`. */
  context: Scalars['String']['output'];
  /** How much a first model needs. */
  needed: Scalars['Float']['output'];
  /** The signal. */
  signal: Signal;
};

/** The period in which a profile collects its owner's samples. */
export type EnrollmentSession = {
  /** Why it ended. */
  endReason: Maybe<EnrollmentEnd>;
  /** When it ended. Null while it is open. */
  endedAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** Our id for it. */
  id: Scalars['ID']['output'];
  /** When it opened. */
  openedAt: Scalars['DateTimeISO']['output'];
  /** What it has collected, by signal and context. */
  progress: Array<EnrollmentProgress>;
  /** The strong logins that it has vouched for. */
  visits: Scalars['Int']['output'];
};

/** A durable record of a change, in the order of commit. */
export type Event = {
  /** Pass it as `after` to go on from here. */
  cursor: Scalars['String']['output'];
  /** The device that it concerns. */
  device: Maybe<Device>;
  /** When it happened. */
  occurredAt: Scalars['DateTimeISO']['output'];
  /** The state before, for STATE_CHANGED. */
  previousState: Maybe<SessionState>;
  /** Why, for STATE_CHANGED. */
  reasons: Maybe<Array<Scalars['String']['output']>>;
  /** The key whose call caused it. */
  secretKeyId: Maybe<Scalars['ID']['output']>;
  /** The session that it concerns. */
  sessionId: Maybe<Scalars['ID']['output']>;
  /** The new state, for STATE_CHANGED. */
  state: Maybe<SessionState>;
  /** What happened. */
  type: EventType;
  /** The user that it concerns. */
  user: Maybe<User>;
};

/** A page of Event objects. */
export type EventConnection = {
  /** What is on this page. */
  nodes: Array<Event>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** What an event records. */
export type EventType =
  /** The backend reported a failed challenge. */
  | 'CHALLENGE_FAILED'
  /** The backend reported a passed challenge. */
  | 'CHALLENGE_PASSED'
  /** A user's consent was recorded. */
  | 'CONSENT_GIVEN'
  /** A user's consent was withdrawn. */
  | 'CONSENT_WITHDRAWN'
  /** A device was revoked. */
  | 'DEVICE_REVOKED'
  /** A profile's enrollment ended. */
  | 'ENROLLMENT_ENDED'
  /** A profile began to enroll. */
  | 'ENROLLMENT_OPENED'
  /** A profile has other active models. */
  | 'MODEL_ACTIVATED'
  /** A known user signed in on a further device. */
  | 'NEW_DEVICE'
  /** A profile's samples and models were deleted. */
  | 'PROFILE_RESET'
  /** A session ended. */
  | 'SESSION_ENDED'
  /** Evidence or a challenge changed a session's state. A lapse to UNKNOWN is no event. */
  | 'STATE_CHANGED';

/** Errors on single windows of the enrollment that the fit did not see. They are no estimate of later days. */
export type HeldOutErrors = {
  /** The equal error rate, from 0 to 1. */
  eer: Scalars['Float']['output'];
  /** The owner's windows. */
  genuineTrials: Scalars['Int']['output'];
  /** Other people's windows. */
  impostorTrials: Scalars['Int']['output'];
};

/** The timing of one filling of one field, and never which keys were pressed. */
export type KeyEntryInput = {
  /** The app's name for the field. */
  field: Scalars['String']['input'];
  /** Whether the text is the same every time, as a password is. */
  fixed: Scalars['Boolean']['input'];
  /** How long it stayed down, in ms. */
  hold?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** From the key's center. */
  offsetX?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** From the key's center. */
  offsetY?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** In the device's own scale. */
  pressure?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** In the device's own scale. */
  size?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** When each key went down, in ms on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
};

/** Where a version is in its life. */
export type ModelStatus =
  /** It is in use. */
  | 'ACTIVE'
  /** It could not be fitted. */
  | 'FAILED'
  /** Another version replaced it. */
  | 'RETIRED'
  /** It is being fitted. */
  | 'TRAINING';

/** An immutable model of one profile, for one signal in one context. */
export type ModelVersion = {
  /** How much it learned from: seconds, for motion. */
  amount: Scalars['Float']['output'];
  /** Such as `moving` or `still`. */
  context: Scalars['String']['output'];
  /** When it was fitted. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Why its training failed. */
  error: Maybe<Scalars['String']['output']>;
  /** The model family, such as `standard`. */
  family: Scalars['String']['output'];
  /** Null for a solo model, or with too few trials. */
  heldOut: Maybe<HeldOutErrors>;
  /** Our id for the version. */
  id: Scalars['ID']['output'];
  /** The tenant's shared space that it was fitted in. Null for a solo model, which serves where there is no other. */
  sharedSpaceId: Maybe<Scalars['ID']['output']>;
  /** The signal that it scores. */
  signal: Signal;
  /** Where it is in its life. */
  status: ModelStatus;
};

/** A page of ModelVersion objects. */
export type ModelVersionConnection = {
  /** What is on this page. */
  nodes: Array<ModelVersion>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Motion samples, as columns of equal length. Leave out a sensor that the phone lacks. */
export type MotionInput = {
  /** Acceleration along x, in m/s² with gravity. */
  ax: Array<Scalars['Float']['input']>;
  /** Acceleration along y, in m/s² with gravity. */
  ay: Array<Scalars['Float']['input']>;
  /** Acceleration along z, in m/s² with gravity. */
  az: Array<Scalars['Float']['input']>;
  /** Rotation about x, in rad/s. */
  gx?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** Rotation about y, in rad/s. */
  gy?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** Rotation about z, in rad/s. */
  gz?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** The magnetic field along x, in µT. */
  mx?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** The magnetic field along y, in µT. */
  my?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** The magnetic field along z, in µT. */
  mz?: InputMaybe<Array<Scalars['Float']['input']>>;
  /** Times in ms, on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
};

export type Mutation = {
  /** Rolls back to a retired version. Needs a secret key. */
  activateModelVersion: ModelVersion;
  /** Creates another key for the tenant. Needs a secret key. */
  createSecretKey: NewSecretKey;
  /** Creates a tenant and its first key. Needs the operator key. */
  createTenant: TenantKey;
  /** Ends a profile's enrollment, and trains on all that it collected. Needs a secret key. */
  endEnrollment: EnrollmentSession;
  /** Ends a session. Open doubt stays with its profile. Needs a secret key. */
  endSession: Session;
  /** Gives a key to a tenant that has lost its own. Needs the operator key. */
  recoverTenant: TenantKey;
  /** Gives an open session a fresh token. Needs a secret key. */
  renewSessionToken: SessionGrant;
  /** Reports how a challenge went. Nothing else clears doubt. Needs a secret key. */
  reportChallenge: Session;
  /** Deletes a profile's samples and models, so that the next strong login enrolls. Open doubt stays. Needs a secret key. */
  resetProfile: Profile;
  /** Ends a device's sessions, and lets it start no more. Needs a secret key. */
  revokeDevice: Device;
  /** Revokes a key at once. The last one cannot be revoked. Needs a secret key. */
  revokeSecretKey: SecretKey;
  /** Creates a user, or changes their consent or age. Needs a secret key. */
  saveUser: User;
  /** Starts a session after a login. Users and devices appear on first use. Needs a secret key. */
  startSession: SessionGrant;
  /** Scores and commits a batch. The same batch again changes nothing and gets the same answer. Needs a session token. */
  submitSamples: SessionStatus;
  /** Changes the policy, from the next batch on. Needs a secret key. */
  updatePolicy: Policy;
};


export type MutationActivateModelVersionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationCreateSecretKeyArgs = {
  name: Scalars['String']['input'];
};


export type MutationCreateTenantArgs = {
  name: Scalars['String']['input'];
};


export type MutationEndEnrollmentArgs = {
  input: ProfileInput;
};


export type MutationEndSessionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRecoverTenantArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRenewSessionTokenArgs = {
  id: Scalars['ID']['input'];
};


export type MutationReportChallengeArgs = {
  input: ReportChallengeInput;
};


export type MutationResetProfileArgs = {
  input: ProfileInput;
};


export type MutationRevokeDeviceArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRevokeSecretKeyArgs = {
  id: Scalars['ID']['input'];
};


export type MutationSaveUserArgs = {
  input: SaveUserInput;
};


export type MutationStartSessionArgs = {
  input: StartSessionInput;
};


export type MutationSubmitSamplesArgs = {
  input: SubmitSamplesInput;
};


export type MutationUpdatePolicyArgs = {
  input: PolicyInput;
};

/** A key that was just created. */
export type NewSecretKey = {
  /** The key's record. */
  key: SecretKey;
  /** Shown this once: only its hash is kept. */
  secret: Scalars['String']['output'];
};

/** Where a page ends. */
export type PageInfo = {
  /** Pass it as `after` for the next page. */
  endCursor: Maybe<Scalars['String']['output']>;
  /** Whether more follows. */
  hasNextPage: Scalars['Boolean']['output'];
};

/** A tenant's rules for deciding and keeping. */
export type Policy = {
  /** How long ordinary batches are kept. */
  batchRetentionMinutes: Scalars['Int']['output'];
  /** The share of owners' sessions that may draw a challenge. */
  challengeRate: Scalars['Float']['output'];
  /** How long risk scores are kept. */
  scoreRetentionDays: Scalars['Int']['output'];
};

/** Changes to the policy. What is left out stays. */
export type PolicyInput = {
  /** From 0 to 525,600. The default is 60. */
  batchRetentionMinutes?: InputMaybe<Scalars['Int']['input']>;
  /** From 0.0001 to 0.5. The default is 0.05. */
  challengeRate?: InputMaybe<Scalars['Float']['input']>;
  /** From 0 to 3,650. The default is 30. */
  scoreRetentionDays?: InputMaybe<Scalars['Int']['input']>;
};

/** What is known of one user on one device. */
export type Profile = {
  /** When the user first signed in on the device. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Its device. */
  device: Device;
  /** Its latest enrollment session. */
  enrollment: Maybe<EnrollmentSession>;
  /** Its model versions, newest first. */
  modelVersions: ModelVersionConnection;
  /** CHALLENGE or LOCK, while either is open. */
  openDoubt: Maybe<SessionState>;
  /** Its sessions, newest first. */
  sessions: SessionConnection;
  /** Whether its models are due or in training. */
  training: Scalars['Boolean']['output'];
  /** Its user. */
  user: User;
};


/** What is known of one user on one device. */
export type ProfileModelVersionsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


/** What is known of one user on one device. */
export type ProfileSessionsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** A page of Profile objects. */
export type ProfileConnection = {
  /** What is on this page. */
  nodes: Array<Profile>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Names one user on one device. */
export type ProfileInput = {
  /** The id that the app keeps. */
  device: Scalars['ID']['input'];
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

export type Query = {
  /** One device. Needs a secret key. */
  device: Maybe<Device>;
  /** The tenant's devices, newest first. Needs a secret key. */
  devices: DeviceConnection;
  /** One enrollment session. Needs a secret key. */
  enrollmentSession: Maybe<EnrollmentSession>;
  /** The tenant's events, oldest first. Needs a secret key. */
  events: EventConnection;
  /** One model version. Needs a secret key. */
  modelVersion: Maybe<ModelVersion>;
  /** One user's profile on one device. Needs a secret key. */
  profile: Maybe<Profile>;
  /** The tenant's keys, newest first. Needs a secret key. */
  secretKeys: SecretKeyConnection;
  /** One session, as it stands now. Needs a secret key. */
  session: Maybe<Session>;
  /** The status of the token's session. Needs a session token. */
  sessionStatus: SessionStatus;
  /** The tenant's sessions, newest first. Needs a secret key. */
  sessions: SessionConnection;
  /** The caller's tenant. Needs a secret key. */
  tenant: Tenant;
  /** All tenants, newest first. Needs the operator key. */
  tenants: TenantSummaryConnection;
  /** One user. Needs a secret key. */
  user: Maybe<User>;
  /** The tenant's users, newest first. Needs a secret key. */
  users: UserConnection;
};


export type QueryDeviceArgs = {
  id: Scalars['ID']['input'];
};


export type QueryDevicesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryEnrollmentSessionArgs = {
  id: Scalars['ID']['input'];
};


export type QueryEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryModelVersionArgs = {
  id: Scalars['ID']['input'];
};


export type QueryProfileArgs = {
  device: Scalars['ID']['input'];
  user: Scalars['ID']['input'];
};


export type QuerySecretKeysArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QuerySessionArgs = {
  id: Scalars['ID']['input'];
};


export type QuerySessionsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryTenantsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryUserArgs = {
  id: Scalars['ID']['input'];
};


export type QueryUsersArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** The outcome of asking for a password or passkey. */
export type ReportChallengeInput = {
  /** True clears the profile's doubt, and false locks it. */
  passed: Scalars['Boolean']['input'];
  /** The session in which it was asked for. */
  sessionId: Scalars['ID']['input'];
};

/** The outcome of one scored batch. */
export type RiskScore = {
  /** Our id for the score. */
  id: Scalars['ID']['output'];
  /** The versions that scored the batch. */
  modelVersionIds: Array<Scalars['ID']['output']>;
  /** What each signal said in this batch. */
  parts: Array<SignalPart>;
  /** Why the session was in that state. */
  reasons: Array<Scalars['String']['output']>;
  /** From 0 to 1, with a challenge at 0.5. */
  risk: Scalars['Float']['output'];
  /** When it was scored. */
  scoredAt: Scalars['DateTimeISO']['output'];
  /** The session's state after the batch. */
  state: SessionState;
};

/** A page of RiskScore objects. */
export type RiskScoreConnection = {
  /** What is on this page. */
  nodes: Array<RiskScore>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Changes to a user. What is left out stays. */
export type SaveUserInput = {
  /** The known age, in years. Null forgets it. */
  age?: InputMaybe<Scalars['Float']['input']>;
  /** False withdraws consent, which ends the user's sessions at once. */
  consent?: InputMaybe<Scalars['Boolean']['input']>;
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** A key for the tenant's backend. */
export type SecretKey = {
  /** When it was created. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Its last characters, to tell keys apart. */
  hint: Scalars['String']['output'];
  /** Our id for the key. */
  id: Scalars['ID']['output'];
  /** What the key is for. */
  name: Scalars['String']['output'];
  /** When it was revoked, if it was. */
  revokedAt: Maybe<Scalars['DateTimeISO']['output']>;
};

/** A page of SecretKey objects. */
export type SecretKeyConnection = {
  /** What is on this page. */
  nodes: Array<SecretKey>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** One signed-in period on one device. */
export type Session = {
  /** What its time runs on. */
  clock: SessionClock;
  /** Its device. */
  device: Device;
  /** Why it ended. */
  endReason: Maybe<SessionEnd>;
  /** When it ended. Null while it is open. */
  endedAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** Whether its samples are being learned from. */
  enrolling: Scalars['Boolean']['output'];
  /** Our id for the session. */
  id: Scalars['ID']['output'];
  /** When it was last active. */
  lastSeenAt: Scalars['DateTimeISO']['output'];
  /** Its profile. */
  profile: Profile;
  /** Why it is in its state, in plain words. */
  reasons: Array<Scalars['String']['output']>;
  /** From 0 to 1, with a challenge at 0.5. Null while learning. */
  risk: Maybe<Scalars['Float']['output']>;
  /** One for each scored batch, newest first. */
  riskScores: RiskScoreConnection;
  /** When it started. */
  startedAt: Scalars['DateTimeISO']['output'];
  /** The session's state. */
  state: SessionState;
  /** Its user. */
  user: User;
  /** Until when a strong login or a passed challenge stands for the owner. Null once that is over. */
  verifiedUntil: Maybe<Scalars['DateTimeISO']['output']>;
};


/** One signed-in period on one device. */
export type SessionRiskScoresArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** What a session's time runs on. */
export type SessionClock =
  /** The server's clock, which sample time may not outrun by more than 60 s. */
  | 'LIVE'
  /** Sample time, however fast it arrives. For playing recordings, never for a real phone. */
  | 'SAMPLE';

/** A page of Session objects. */
export type SessionConnection = {
  /** What is on this page. */
  nodes: Array<Session>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Why a session ended. */
export type SessionEnd =
  /** The backend ended it. */
  | 'BACKEND'
  /** Its user withdrew consent. */
  | 'CONSENT_WITHDRAWN'
  /** Its device was revoked. */
  | 'DEVICE_REVOKED'
  /** Nothing was heard of it for 30 minutes. */
  | 'IDLE';

/** A session and a token for its phone. */
export type SessionGrant = {
  /** The session. */
  session: Session;
  /** It sends samples for this session and hears its state, and does nothing else. */
  token: Scalars['String']['output'];
  /** Renew the token before this. */
  tokenExpiresAt: Scalars['DateTimeISO']['output'];
};

/** Whether the person holding the phone is still the owner. */
export type SessionState =
  /** There is enough evidence for the owner in the last 60 s. */
  | 'ALLOW'
  /** There is doubt: ask for a password or passkey. */
  | 'CHALLENGE'
  /** There is no model for this profile yet, or the visit is enrolling. */
  | 'LEARNING'
  /** There is strong evidence of someone else, or a challenge failed. */
  | 'LOCK'
  /** There is a model, but too little fresh evidence. */
  | 'UNKNOWN';

/** What a phone may know of its own session. */
export type SessionStatus = {
  /** The session's state. */
  state: SessionState;
  /** Until when a strong login or a passed challenge stands for the owner. Null once that is over. */
  verifiedUntil: Maybe<Scalars['DateTimeISO']['output']>;
};

/** A kind of behavior that a phone can measure. */
export type Signal =
  /** Readings of the surroundings. */
  | 'CONTEXT'
  /** The timing of typing. */
  | 'KEYS'
  /** How the phone moves. */
  | 'MOTION'
  /** Taps and swipes. */
  | 'TOUCH';

/** One signal's part in a risk score. */
export type SignalPart = {
  /** A log-likelihood ratio in nats. Positive speaks for the owner. */
  evidence: Scalars['Float']['output'];
  /** The signal. */
  signal: Signal;
};

/** A login that the backend has accepted. */
export type StartSessionInput = {
  /** The default is LIVE. */
  clock?: InputMaybe<SessionClock>;
  /** True records consent and false withdraws it. Left out, what is on record holds. */
  consent?: InputMaybe<Scalars['Boolean']['input']>;
  /** The random id that the app keeps. */
  device: Scalars['ID']['input'];
  /** A name for people to know the device by. */
  deviceName?: InputMaybe<Scalars['String']['input']>;
  /** Whether this login was strong enough to learn from. */
  enroll?: InputMaybe<Scalars['Boolean']['input']>;
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** One batch, as plain columns or packed. Only motion is scored so far. */
export type SubmitSamplesInput = {
  /** Context readings, as columns. */
  context?: InputMaybe<ContextInput>;
  /** Typing, as columns. */
  keys?: InputMaybe<Array<KeyEntryInput>>;
  /** Motion, as columns. */
  motion?: InputMaybe<MotionInput>;
  /** All of the above in the packed format. */
  packed?: InputMaybe<Scalars['Base64']['input']>;
  /** The stream's clock at sending, which tells how old the samples are. */
  sentAt?: InputMaybe<Scalars['Float']['input']>;
  /** Numbers the batch within its stream, rising from 0 or 1. */
  sequence: Scalars['Int']['input'];
  /** Names a tab or a run of the app, with a clock and a sequence of its own. */
  stream?: InputMaybe<Scalars['String']['input']>;
  /** Touch, as columns. */
  touch?: InputMaybe<TouchInput>;
};

export type Subscription = {
  /** Each of the tenant's events, once and in order. Needs a secret key. */
  allEvents: Event;
  /** Each change of a session into or out of CHALLENGE and LOCK, once and in order. Needs a secret key. */
  lockEvents: Event;
  /** The status of the token's session: now, and at each change until it ends. Needs a session token. */
  sessionStatusChanges: SessionStatus;
};


export type SubscriptionAllEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
};


export type SubscriptionLockEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
};

/** One app or company. Nothing crosses tenants. */
export type Tenant = {
  /** When it was created. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** The cursor of its newest event, to subscribe after. */
  eventCursor: Scalars['String']['output'];
  /** Our id for the tenant. */
  id: Scalars['ID']['output'];
  /** The name that the operator gave it. */
  name: Scalars['String']['output'];
  /** Its rules for deciding and keeping. */
  policy: Policy;
  /** Whether any model or shared space is due or in training. */
  training: Scalars['Boolean']['output'];
};

/** A tenant and a key for its backend. */
export type TenantKey = {
  /** Shown this once: only its hash is kept. */
  secretKey: Scalars['String']['output'];
  /** Our id for the tenant. */
  tenantId: Scalars['ID']['output'];
};

/** A tenant as the operator sees it. */
export type TenantSummary = {
  /** When it was created. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Our id for the tenant. */
  id: Scalars['ID']['output'];
  /** The name that the operator gave it. */
  name: Scalars['String']['output'];
};

/** A page of TenantSummary objects. */
export type TenantSummaryConnection = {
  /** What is on this page. */
  nodes: Array<TenantSummary>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Touch points, as columns of equal length. Null is a missing value. */
export type TouchInput = {
  /** The long axis of the contact. */
  major?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** The short axis of the contact. */
  minor?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** From the center of what was touched. */
  offsetX?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** From the center of what was touched. */
  offsetY?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** What the finger did. */
  phase: Array<TouchPhase>;
  /** Which finger. */
  pointer: Array<Scalars['Int']['input']>;
  /** In the device's own scale. */
  pressure?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** In the unit of y. */
  screenHeight: Scalars['Float']['input'];
  /** In the unit of x. */
  screenWidth: Scalars['Float']['input'];
  /** In the device's own scale. */
  size?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** Times in ms, on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
  /** For swipes alone: the positions of taps would spell out a PIN. */
  x?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** For swipes alone. */
  y?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
};

/** What a finger did. */
export type TouchPhase =
  /** It touched the screen. */
  | 'DOWN'
  /** It moved. */
  | 'MOVE'
  /** It left the screen. */
  | 'UP';

/** A person, by the tenant's own id. */
export type User = {
  /** The known age, in years. */
  age: Maybe<Scalars['Float']['output']>;
  /** When consent was recorded. Null without consent. */
  consentedAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** When the user first appeared. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** The tenant's own id for the person. */
  id: Scalars['ID']['output'];
  /** One for each of their devices, newest first. */
  profiles: ProfileConnection;
};


/** A person, by the tenant's own id. */
export type UserProfilesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** A page of User objects. */
export type UserConnection = {
  /** What is on this page. */
  nodes: Array<User>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};
