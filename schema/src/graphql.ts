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

/** The person who is signed in to the console. */
export type Account = {
  /** The address with which they sign in. */
  email: Scalars['String']['output'];
  /** Whether signing in takes a code. */
  hasSecondFactor: Scalars['Boolean']['output'];
  /** Our id for them. */
  id: Scalars['ID']['output'];
  /** The operator creates tenants, and is an admin of each. */
  isOperator: Scalars['Boolean']['output'];
  /** The tenants that they can open, by name. */
  tenants: Array<TenantAccess>;
};

/** What to do about an action. */
export type ActionDecision =
  /** The session is allowed or verified. */
  | 'PROCEED'
  /** Ask for a password or passkey, report the outcome, and assess again. */
  | 'STEP_UP';

/** A tenant's sessions and doubts over a period. */
export type Activity = {
  /** False challenges among `ownerSessions`, to set against the policy's rate. */
  falseChallengeRate: Maybe<Rate>;
  /** The same, were every undecided session an owner's. */
  highestRate: Maybe<Rate>;
  /** Guarded sessions that are neither fraud nor undecided. */
  ownerSessions: Scalars['Int']['output'];
  /** The length of a step. */
  stepMs: Scalars['Int']['output'];
  /** Oldest first. The last is unfinished. */
  steps: Array<ActivityStep>;
  /** The sum of the steps. */
  total: ActivityCounts;
};

/** Counts of sessions. Each counts once, where its doubt arose. */
export type ActivityCounts = {
  /** Those that were challenged and not locked. */
  challenges: Scalars['Int']['output'];
  /** Of those that the models doubted, the ones that passed or were marked as the owner's. */
  falseChallenges: Scalars['Int']['output'];
  /** Those that were marked as fraud. */
  frauds: Scalars['Int']['output'];
  /** Those that started with a model, and did not enroll. */
  guarded: Scalars['Int']['output'];
  /** Those that were locked. */
  locks: Scalars['Int']['output'];
  /** Those that started. */
  sessions: Scalars['Int']['output'];
  /** Of those that the models doubted, the ones that await review. */
  undecided: Scalars['Int']['output'];
};

/** The counts of one step of a period. */
export type ActivityStep = {
  /** Those that were challenged and not locked. */
  challenges: Scalars['Int']['output'];
  /** Of those that the models doubted, the ones that passed or were marked as the owner's. */
  falseChallenges: Scalars['Int']['output'];
  /** Those that were marked as fraud. */
  frauds: Scalars['Int']['output'];
  /** When the step begins. */
  from: Scalars['DateTimeISO']['output'];
  /** Those that started with a model, and did not enroll. */
  guarded: Scalars['Int']['output'];
  /** Those that were locked. */
  locks: Scalars['Int']['output'];
  /** Those that started. */
  sessions: Scalars['Int']['output'];
  /** Of those that the models doubted, the ones that await review. */
  undecided: Scalars['Int']['output'];
};

/** Who acted. */
export type ActorKind =
  /** A secret key. */
  | 'KEY'
  /** A person in the console. */
  | 'MEMBER'
  /** The operator key, or the command line. */
  | 'OPERATOR';

/** An age flag. It never locks anything. */
export type AgeEstimate = {
  /** From 0.5 to 1. Null when unknown. */
  confidence: Maybe<Scalars['Float']['output']>;
  /** The tenant's detector, with its measured error. */
  detector: Maybe<MinorDetector>;
  /** The flag. */
  flag: AgeFlag;
  /** Why, when it is unknown. */
  whyUnknown: Maybe<WhyAgeUnknown>;
};

/** What touch suggests of a person's age. It is advice, never proof. */
export type AgeFlag =
  /** Like the adults that it knows. */
  | 'LIKELY_ADULT'
  /** Like the minors that the detector knows. */
  | 'LIKELY_MINOR'
  /** It cannot tell. */
  | 'UNKNOWN';

/** What the tenant knows of an age. */
export type AgeGroup =
  /** 18 or over. */
  | 'ADULT'
  /** Under 18. */
  | 'MINOR';

/** From the youngest to the oldest. */
export type AgeRange = {
  /** In years. */
  oldest: Scalars['Float']['output'];
  /** In years. */
  youngest: Scalars['Float']['output'];
};

/** A user's agreement to the change that is held. */
export type AgreeToWeightsInput = {
  /** What the user typed. Leave it out only if the backend has made sure of them by itself. */
  pin?: InputMaybe<Scalars['String']['input']>;
  /** The revision that the user was shown. */
  revision: Scalars['Int']['input'];
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** An action that the person is about to take. */
export type AssessInput = {
  /** A name for the kind of action, such as `payment`. */
  action: Scalars['String']['input'];
  /** The backend's own reference, to find it by. */
  reference?: InputMaybe<Scalars['String']['input']>;
  /** Their session. */
  sessionId: Scalars['ID']['input'];
};

/** The decision on one action, as it is kept on its session's timeline. */
export type Assessment = {
  /** The backend's name for the action. */
  action: Scalars['String']['output'];
  /** When it was asked. */
  assessedAt: Scalars['DateTimeISO']['output'];
  /** What to do. In monitor mode it is always PROCEED. */
  decision: ActionDecision;
  /** Our id for the assessment. */
  id: Scalars['ID']['output'];
  /** Why it was in that state. */
  reasons: Array<Scalars['String']['output']>;
  /** What enforcing would have said. */
  recordedDecision: ActionDecision;
  /** The backend's own reference. */
  reference: Maybe<Scalars['String']['output']>;
  /** The session's risk at the time. */
  risk: Maybe<Scalars['Float']['output']>;
  /** Its session. */
  sessionId: Scalars['ID']['output'];
  /** The session's decided state at the time. */
  state: SessionState;
  /** Whether a strong login or a passed challenge stood for the owner. */
  verified: Scalars['Boolean']['output'];
};

/** A page of Assessment objects. */
export type AssessmentConnection = {
  /** What is on this page. */
  nodes: Array<Assessment>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** An administrative action, written in the transaction that did it. */
export type AuditEntry = {
  /** The name of the operation. */
  action: Scalars['String']['output'];
  /** Our id for the member or the key. */
  actorId: Maybe<Scalars['ID']['output']>;
  /** The kind of actor. */
  actorKind: ActorKind;
  /** The member's address or the key's name. */
  actorName: Scalars['String']['output'];
  /** What was set, as JSON. */
  details: Maybe<Scalars['String']['output']>;
  /** The device that it concerned. */
  device: Maybe<Device>;
  /** Our id for the entry. */
  id: Scalars['ID']['output'];
  /** When it was done. */
  occurredAt: Scalars['DateTimeISO']['output'];
  /** The session that it concerned. */
  sessionId: Maybe<Scalars['ID']['output']>;
  /** The user that it concerned, unless they have been erased. */
  user: Maybe<User>;
};

/** A page of AuditEntry objects. */
export type AuditEntryConnection = {
  /** What is on this page. */
  nodes: Array<AuditEntry>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** How a person was asked to prove who they are. */
export type ChallengeMethod =
  /** A code sent to the same phone, which a thief holds too. */
  | 'CODE_TO_PHONE'
  /** Anything else. */
  | 'OTHER'
  /** Approval on another device, or a hardware key. */
  | 'OTHER_DEVICE'
  /** A passkey, with the user verified. */
  | 'PASSKEY'
  /** A password. */
  | 'PASSWORD';

/** A new version and the active one, on the same held-out trials. */
export type Comparison = {
  /** The active version's equal error rate. */
  activeEer: Scalars['Float']['output'];
  /** The new one's. */
  candidateEer: Scalars['Float']['output'];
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

/** A new webhook endpoint. */
export type CreateWebhookEndpointInput = {
  /** What it gets. Left out, all. */
  eventTypes?: InputMaybe<Array<EventType>>;
  /** An https URL on a public address. */
  url: Scalars['String']['input'];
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

/** What raised a doubt. */
export type DoubtCause =
  /** The surroundings. */
  | 'CONTEXT'
  /** Samples that repeat the profile's earlier ones. */
  | 'COPIED_SAMPLES'
  /** A failed challenge. */
  | 'FAILED_CHALLENGE'
  /** A session of the user that was marked as fraud. */
  | 'FRAUD'
  /** The timing of typing. */
  | 'KEYS'
  /** How the phone moves. */
  | 'MOTION'
  /** A lock by a member or a key. */
  | 'REVIEW'
  /** Taps and swipes. */
  | 'TOUCH';

/** The users whose EER lies in a range. */
export type EerBin = {
  /** Its low end. */
  from: Scalars['Float']['output'];
  /** Its high end. The last range takes all above it too. */
  to: Scalars['Float']['output'];
  /** How many. */
  users: Scalars['Int']['output'];
};

/** How users' EERs spread. See `UserSummary.eer` for which one counts. */
export type EerSpread = {
  /** From 0 to 0.5. */
  bins: Array<EerBin>;
  /** Those with a measured EER. */
  measured: Scalars['Int']['output'];
  /** The median among them. */
  median: Maybe<Scalars['Float']['output']>;
  /** All of the tenant's users. */
  users: Scalars['Int']['output'];
};

/** Why an enrollment session ended. */
export type EnrollmentEnd =
  /** The backend ended it. */
  | 'BACKEND'
  /** The profile was reset. */
  | 'RESET'
  /** There was a model, and 14 days had passed. */
  | 'TIME'
  /** There was a model, and 10 visits were over. */
  | 'VISITS';

/** What has been collected of one signal in one context. */
export type EnrollmentProgress = {
  /** How much so far: seconds of motion, strokes, entries or readings. */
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
  /** When the profile was reset, and what this enrollment collected was deleted. */
  resetAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** The strong logins that it has vouched for. */
  visits: Scalars['Int']['output'];
};

/** How far a user's most advanced device has come. */
export type EnrollmentStatus =
  /** It is enrolling, and has no model yet. */
  | 'COLLECTING'
  /** It has a model, and its enrollment has ended. */
  | 'ENROLLED'
  /** It has a first model, and is still enrolling. */
  | 'GUARDED'
  /** Nothing is being collected, and there is no model. */
  | 'NONE';

/** How text got into a field without being typed. It gives no evidence. */
export type EntrySource =
  /** The browser or a password manager filled it in. */
  | 'AUTOFILLED'
  /** It was pasted or dropped. */
  | 'PASTED';

/** A durable record of a change, in the order of commit. */
export type Event = {
  /** The new flag, for AGE_FLAG_CHANGED. */
  ageFlag: Maybe<AgeFlag>;
  /** Pass it as `after` to go on from here. */
  cursor: Scalars['String']['output'];
  /** The device that it concerns. */
  device: Maybe<Device>;
  /** Whether the change of state was decided in monitor mode, and kept from the app. */
  monitored: Scalars['Boolean']['output'];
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
  /** A session's age flag changed. */
  | 'AGE_FLAG_CHANGED'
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
  /** A member or a key locked a session. */
  | 'LOCKED_IN_REVIEW'
  /** A session was marked as fraud. */
  | 'MARKED_AS_FRAUD'
  /** A challenged or locked session was marked as the owner's. */
  | 'MARKED_AS_OWNER'
  /** A profile has other active models. */
  | 'MODEL_ACTIVATED'
  /** A known user signed in on a further device. */
  | 'NEW_DEVICE'
  /** A profile's samples and models were deleted. */
  | 'PROFILE_RESET'
  /** A session ended. */
  | 'SESSION_ENDED'
  /** Evidence or a challenge changed a session's state. A lapse to UNKNOWN is no event. */
  | 'STATE_CHANGED'
  /** A member or a key cleared the doubt on a session's device. */
  | 'UNLOCKED_IN_REVIEW'
  /** A user agreed to a change of their feature weights. */
  | 'WEIGHTS_AGREED'
  /** A change of a user's feature weights waits for them to agree. */
  | 'WEIGHTS_HELD';

/** How one family does on one signal, in a sample of the tenant's data. */
export type FamilyComparison = {
  /** The measured users' EERs on single units of their later visits, each a mean over their contexts. Null with none. */
  eer: Maybe<Quartiles>;
  /** The model family. */
  family: Scalars['String']['output'];
  /** Its part in the decision. */
  role: FamilyRole;
  /** Those that it challenged or locked, on any signal, or would have as a shadow. A shadow's count is a lower bound, and not comparable with the active family's: it starts each session with no doubt, and starts over at a passed challenge. */
  sessionsChallenged: Scalars['Int']['output'];
  /** The sampled sessions in which it scored this signal. */
  sessionsScored: Scalars['Int']['output'];
  /** The signal. */
  signal: Signal;
  /** The same for `standard`, on the same users and contexts. */
  standardEer: Maybe<Quartiles>;
  /** Those with an EER in a context in which `standard` has one too. */
  usersMeasured: Scalars['Int']['output'];
  /** The users in the sample, which is the same in every row. */
  usersSampled: Scalars['Int']['output'];
  /** Those with an active model. */
  usersWithModel: Scalars['Int']['output'];
};

/** What the policy has a family do. */
export type FamilyRole =
  /** It decides on this signal. */
  | 'ACTIVE'
  /** It scores, and decides nothing. */
  | 'SHADOW'
  /** It is `standard`, and decides where the active family has no model or is late. */
  | 'STAND_IN';

/** A sensor or kind of reading that can be weighted. */
export type Feature =
  /** Acceleration. */
  | 'ACCELEROMETER'
  /** Charge and charging. */
  | 'BATTERY'
  /** Features of the place, never coordinates. */
  | 'GPS'
  /** Rotation. */
  | 'GYROSCOPE'
  /** Ambient light. */
  | 'LIGHT'
  /** The magnetic field. */
  | 'MAGNETOMETER'
  /** Features of sound, never audio. */
  | 'MICROPHONE'
  /** How the phone is held. */
  | 'ORIENTATION'
  /** Air pressure. */
  | 'PRESSURE'
  /** Temperature. */
  | 'TEMPERATURE'
  /** Touch and typing. It is reserved. */
  | 'TOUCH'
  /** Features of networks, never their names. */
  | 'WIFI';

/** One feature's weight for one user. */
export type FeatureWeight = {
  /** The feature. */
  feature: Feature;
  /** Whether context readings of it are asked for. */
  inUse: Scalars['Boolean']['output'];
  /** How well it tells the user from others, from 0 to 1. Null until a model in a shared space has it. */
  measured: Maybe<Scalars['Float']['output']>;
  /** What it becomes if the user agrees. */
  proposedWeight: Scalars['Float']['output'];
  /** A reserved feature cannot be ranked or lowered. */
  reserved: Scalars['Boolean']['output'];
  /** The weight in effect, up to 1. */
  weight: Scalars['Float']['output'];
};

/** A user's feature weights. */
export type FeatureWeights = {
  /** Whether a change waits for the user to agree. */
  changeHeld: Scalars['Boolean']['output'];
  /** All twelve. */
  features: Array<FeatureWeight>;
  /** Whether the user has set a PIN for agreeing. */
  hasPin: Scalars['Boolean']['output'];
  /** Pass it to `agreeToWeights`, so that the user agrees to what they saw. */
  revision: Scalars['Int']['output'];
};

/** One of MCBG's pictures of how a person presses. Each row is a number in binary. It holds no key, and no position of a key or a tap. */
export type Graph = {
  /** Row by row, one bit a pixel, the most significant first. 1 is black. */
  bits: Scalars['Base64']['output'];
  /** How to read it, as a caption. */
  description: Scalars['String']['output'];
  /** In pixels: 300, 31 for an interval, or 1,700 for a slide. */
  height: Scalars['Int']['output'];
  /** What it shows. */
  kind: GraphKind;
  /** In pixels: 40, or 24 for an interval. */
  width: Scalars['Int']['output'];
};

/** What a graph shows. */
export type GraphKind =
  /** The step from one key or tap to the next. From the top: 16 rows of times, pressure, size and aim, and 5 each of acceleration, rotation and orientation. */
  | 'INTERVAL'
  /** One key or tap, from down to up. From the top: 8 bands of the finger, 4 each of acceleration, rotation and orientation, and 20 summary rows. */
  | 'KEYSTROKE'
  /** One swipe, from down to up. From the top: 8 bands of the finger, 4 each of acceleration, rotation and orientation, and 20 summary rows. */
  | 'SLIDE';

/** An invitation that has not been accepted. */
export type Invitation = {
  /** Who is invited. */
  email: Scalars['String']['output'];
  /** When its link stops working. */
  expiresAt: Scalars['DateTimeISO']['output'];
  /** Our id for it. */
  id: Scalars['ID']['output'];
  /** The role that they get. */
  role: Role;
};

/** What the holder of an invitation's link may know of it. */
export type InvitationOffer = {
  /** Who is invited. */
  email: Scalars['String']['output'];
  /** When its link stops working. */
  expiresAt: Scalars['DateTimeISO']['output'];
  /** Whether accepting takes an existing account's password. */
  hasAccount: Scalars['Boolean']['output'];
  /** Our id for it. */
  id: Scalars['ID']['output'];
  /** The role that they get. */
  role: Role;
  /** The tenant that invites. */
  tenantId: Scalars['ID']['output'];
  /** Its name. */
  tenantName: Scalars['String']['output'];
};

/** Where a training job is. */
export type JobStatus =
  /** It was stopped, or its samples were deleted. */
  | 'CANCELED'
  /** Its models are stored. */
  | 'DONE'
  /** It failed three times. */
  | 'FAILED'
  /** It waits for a worker. */
  | 'QUEUED'
  /** A worker has it, or is about to try it again. */
  | 'RUNNING';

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
  /** Leave it out for typed text. */
  source?: InputMaybe<EntrySource>;
  /** When each key went down, in ms on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
};

/** A person who signs in to the tenant's console. */
export type Member = {
  /** The address with which they sign in. */
  email: Scalars['String']['output'];
  /** Whether signing in takes a code. */
  hasSecondFactor: Scalars['Boolean']['output'];
  /** Our id for them. */
  id: Scalars['ID']['output'];
  /** The operator is an admin of every tenant, for good. */
  isOperator: Scalars['Boolean']['output'];
  /** Their role here. */
  role: Role;
};

/** Where the tenant's minor detection stands. */
export type MinorDetection = {
  /** How many more adults. */
  adultsNeeded: Scalars['Int']['output'];
  /** Null until there are enough examples. */
  detector: Maybe<MinorDetector>;
  /** How many more minors must enroll with touch for a first detector. */
  minorsNeeded: Scalars['Int']['output'];
};

/** The tenant's detector, with its error on people held out by turns. */
export type MinorDetector = {
  /** Their ages, where known. */
  adultAges: Maybe<AgeRange>;
  /** The adults. */
  adults: Scalars['Int']['output'];
  /** When it was trained. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** The equal error rate, from 0 to 1. */
  eer: Scalars['Float']['output'];
  /** The high end. */
  eerHigh: Scalars['Float']['output'];
  /** The low end of its 95% interval. */
  eerLow: Scalars['Float']['output'];
  /** Their ages, where known. It has learned nothing of other ages. */
  minorAges: Maybe<AgeRange>;
  /** The minors that it learned from. */
  minors: Scalars['Int']['output'];
};

/** Whether the app is told of doubt. */
export type Mode =
  /** The app sees challenges and locks. */
  | 'ENFORCE'
  /** Decisions are recorded, and the app sees UNKNOWN in place of a challenge or a lock. */
  | 'MONITOR';

/** Where a version is in its life. */
export type ModelStatus =
  /** It is in use. */
  | 'ACTIVE'
  /** It could not be fitted. */
  | 'FAILED'
  /** Another version replaced it. */
  | 'RETIRED'
  /** It did worse than the active version on the same trials, and is kept unused. */
  | 'SHADOW'
  /** It is being fitted. */
  | 'TRAINING';

/** An immutable model of one profile, for one signal in one context. */
export type ModelVersion = {
  /** How much it learned from: seconds of motion, strokes, entries or readings. */
  amount: Scalars['Float']['output'];
  /** How it did against the version that was active. Null if there was none, or too few trials. */
  comparison: Maybe<Comparison>;
  /** Such as `moving` or `still`. */
  context: Scalars['String']['output'];
  /** When it was fitted. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Why its training failed. */
  error: Maybe<Scalars['String']['output']>;
  /** Its recipe's errors on the user's later visits. Null where there is too little data. */
  errors: Maybe<UserErrors>;
  /** The model family, such as `standard`. */
  family: Scalars['String']['output'];
  /** Our id for the version. */
  id: Scalars['ID']['output'];
  /** The profile that it belongs to. */
  profile: Profile;
  /** The tenant's shared space that it was fitted in. Null for a solo model, which serves where there is no other. */
  sharedSpaceId: Maybe<Scalars['ID']['output']>;
  /** The signal that it scores. */
  signal: Signal;
  /** Where it is in its life. */
  status: ModelStatus;
  /** Why it has no errors. Only the `standard` family's are measured. */
  whyUnmeasured: Maybe<WhyUnmeasured>;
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
  gx?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** Rotation about y, in rad/s. */
  gy?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** Rotation about z, in rad/s. */
  gz?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** The magnetic field along x, in µT. */
  mx?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** The magnetic field along y, in µT. */
  my?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** The magnetic field along z, in µT. */
  mz?: InputMaybe<Array<InputMaybe<Scalars['Float']['input']>>>;
  /** Times in ms, on the stream's clock. */
  t: Array<Scalars['Float']['input']>;
};

export type Mutation = {
  /** Joins a tenant and signs in. For a new account, this sets the password. Needs the console's header. */
  acceptInvitation: Account;
  /** Rolls back to a retired version, or promotes a shadow one. Needs the scope ADMIN. */
  activateModelVersion: ModelVersion;
  /** Gives a new secret for an authenticator app, in place of any earlier one. Needs a member's sign-in. */
  addSecondFactor: SecondFactorSecret;
  /** Lets the held change take effect, and trains the user's models again. Needs the scope SESSIONS. */
  agreeToWeights: FeatureWeights;
  /** Decides on an action, such as a payment, and keeps the answer. Needs the scope SESSIONS. */
  assess: Assessment;
  /** Stops a training that is queued or running. The profile's next session queues another. Needs the scope ADMIN. */
  cancelTrainingJob: TrainingJob;
  /** Changes the password, and ends the other sign-ins. Needs a member's sign-in. */
  changePassword: Scalars['Boolean']['output'];
  /** Changes a member's role, from their next request on. Needs the scope ADMIN. */
  changeRole: Member;
  /** Switches the second factor on, with a first code. Needs a member's sign-in. */
  confirmSecondFactor: Scalars['Boolean']['output'];
  /** The console's path at which a member can set a new password, once, for a day. Needs the operator key. */
  createResetLink: Scalars['String']['output'];
  /** Creates another key for the tenant. Needs the scope ADMIN. */
  createSecretKey: NewSecretKey;
  /** Creates a tenant. With the operator key, also its first key. Needs the operator or their key. */
  createTenant: TenantKey;
  /** Posts the tenant's events from now on to a URL. Needs the scope ADMIN. */
  createWebhookEndpoint: WebhookSecret;
  /** Deletes an endpoint and its deliveries, and gives its id. Needs the scope ADMIN. */
  deleteWebhookEndpoint: Scalars['ID']['output'];
  /** Ends a profile's enrollment, and trains on all that it collected. Needs the scope SESSIONS. */
  endEnrollment: EnrollmentSession;
  /** Ends a session. Open doubt stays with its profile. Needs the scope SESSIONS. */
  endSession: Session;
  /** Signs in with the one-time link that a demo prints. Needs the console's header. */
  enterDemo: Account;
  /** Deletes a tenant and all its data, for good, and gives the time. Needs the operator or their key. */
  eraseTenant: Scalars['DateTimeISO']['output'];
  /** Deletes a user and every model made from them, for good, and gives the time. Needs the scope ADMIN. */
  eraseUser: Scalars['DateTimeISO']['output'];
  /** The console's path at which this person can join, once, for a week. Needs the scope ADMIN. */
  inviteMember: Scalars['String']['output'];
  /** Locks a session, with the others on its device. Needs the scope REVIEW. */
  lockSession: Session;
  /** Locks the user on each of their devices, and takes the session's samples out of every model. Needs the scope REVIEW. */
  markAsFraud: Session;
  /** Counts a session's doubt as a false challenge. It does not unlock. Needs the scope REVIEW. */
  markAsOwner: Session;
  /** Proposes weights of 1 / rank. They are held until the user agrees. Needs the scope SESSIONS. */
  rankFeatures: FeatureWeights;
  /** Gives a key to a tenant that has lost its own. Needs the operator or their key. */
  recoverTenant: TenantKey;
  /** Sends a delivery again, under the same `webhook-id` and with fresh retries. Needs the scope ADMIN. */
  redeliverWebhook: WebhookDelivery;
  /** Takes a member out of the tenant at once. Needs the scope ADMIN. */
  removeMember: Member;
  /** Switches the second factor off. Needs a member's sign-in. */
  removeSecondFactor: Scalars['Boolean']['output'];
  /** Gives an open session a fresh token. Needs the scope SESSIONS. */
  renewSessionToken: SessionGrant;
  /** Reports how a challenge went. A passed one clears doubt. Needs the scope SESSIONS. */
  reportChallenge: Session;
  /** Sets a password by link. It ends the other sign-ins, and the second factor. Needs the console's header. */
  resetPassword: Account;
  /** Deletes a profile's samples and models, so that the next strong login enrolls. Open doubt stays. Needs the scope ADMIN. */
  resetProfile: Profile;
  /** Ends a device's sessions, and lets it start no more. Needs the scope ADMIN. */
  revokeDevice: Device;
  /** Ends an invitation. False if there was none. Needs the scope ADMIN. */
  revokeInvitation: Scalars['Boolean']['output'];
  /** Revokes a key at once. No key can revoke the last with the scope ADMIN. Needs the scope ADMIN. */
  revokeSecretKey: SecretKey;
  /** Gives an endpoint a new signing secret. Needs the scope ADMIN. */
  rotateWebhookSecret: WebhookSecret;
  /** Creates a user, or changes their consent or age. Needs the scope SESSIONS. */
  saveUser: User;
  /** Creates the operator, with the link that the server printed, and signs them in. Needs the console's header. */
  setUpOperator: Account;
  /** Sets the PIN with which a user agrees to changes of weights. Needs the scope SESSIONS. */
  setWeightsPin: FeatureWeights;
  /** Signs in for 12 hours, with an HttpOnly cookie. Needs the console's header. */
  signIn: Account;
  /** Ends this sign-in. Needs a member's sign-in. */
  signOut: Scalars['Boolean']['output'];
  /** In the demo, hands a simulated person's phone to another. Gives the session. Needs the scope REVIEW. */
  stageTakeover: Scalars['ID']['output'];
  /** Starts a session after a login. Users and devices appear on first use. Needs the scope SESSIONS. */
  startSession: SessionGrant;
  /** Enrolls a new user for the console's Try it. They join no cohort, and are erased after a day. Needs the scope ADMIN. */
  startTrial: SessionGrant;
  /** Scores and commits a batch. The same batch again changes nothing and gets the same answer. Needs a session token. */
  submitSamples: SessionStatus;
  /** Clears the doubt on a session's device. Trust must then be earned again. Needs the scope REVIEW. */
  unlockSession: Session;
  /** Changes the policy, from the next batch on. Needs the scope ADMIN. */
  updatePolicy: Policy;
  /** Changes, pauses or resumes an endpoint. Needs the scope ADMIN. */
  updateWebhookEndpoint: WebhookEndpoint;
};


export type MutationAcceptInvitationArgs = {
  code?: InputMaybe<Scalars['String']['input']>;
  password: Scalars['String']['input'];
  token: Scalars['String']['input'];
};


export type MutationActivateModelVersionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationAddSecondFactorArgs = {
  code?: InputMaybe<Scalars['String']['input']>;
  password: Scalars['String']['input'];
};


export type MutationAgreeToWeightsArgs = {
  input: AgreeToWeightsInput;
};


export type MutationAssessArgs = {
  input: AssessInput;
};


export type MutationCancelTrainingJobArgs = {
  id: Scalars['ID']['input'];
};


export type MutationChangePasswordArgs = {
  code?: InputMaybe<Scalars['String']['input']>;
  newPassword: Scalars['String']['input'];
  password: Scalars['String']['input'];
};


export type MutationChangeRoleArgs = {
  email: Scalars['String']['input'];
  role: Role;
};


export type MutationConfirmSecondFactorArgs = {
  code: Scalars['String']['input'];
};


export type MutationCreateResetLinkArgs = {
  email: Scalars['String']['input'];
};


export type MutationCreateSecretKeyArgs = {
  name: Scalars['String']['input'];
  scopes?: Array<Scope>;
};


export type MutationCreateTenantArgs = {
  name: Scalars['String']['input'];
};


export type MutationCreateWebhookEndpointArgs = {
  input: CreateWebhookEndpointInput;
};


export type MutationDeleteWebhookEndpointArgs = {
  id: Scalars['ID']['input'];
};


export type MutationEndEnrollmentArgs = {
  input: ProfileInput;
};


export type MutationEndSessionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationEnterDemoArgs = {
  token: Scalars['String']['input'];
};


export type MutationEraseTenantArgs = {
  id: Scalars['ID']['input'];
  name: Scalars['String']['input'];
};


export type MutationEraseUserArgs = {
  user: Scalars['ID']['input'];
};


export type MutationInviteMemberArgs = {
  email: Scalars['String']['input'];
  role: Role;
};


export type MutationLockSessionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationMarkAsFraudArgs = {
  id: Scalars['ID']['input'];
};


export type MutationMarkAsOwnerArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRankFeaturesArgs = {
  input: RankFeaturesInput;
};


export type MutationRecoverTenantArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRedeliverWebhookArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRemoveMemberArgs = {
  email: Scalars['String']['input'];
};


export type MutationRemoveSecondFactorArgs = {
  code?: InputMaybe<Scalars['String']['input']>;
  password: Scalars['String']['input'];
};


export type MutationRenewSessionTokenArgs = {
  id: Scalars['ID']['input'];
};


export type MutationReportChallengeArgs = {
  input: ReportChallengeInput;
};


export type MutationResetPasswordArgs = {
  password: Scalars['String']['input'];
  token: Scalars['String']['input'];
};


export type MutationResetProfileArgs = {
  input: ProfileInput;
};


export type MutationRevokeDeviceArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRevokeInvitationArgs = {
  email: Scalars['String']['input'];
};


export type MutationRevokeSecretKeyArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRotateWebhookSecretArgs = {
  id: Scalars['ID']['input'];
  overlapHours?: Scalars['Int']['input'];
};


export type MutationSaveUserArgs = {
  input: SaveUserInput;
};


export type MutationSetUpOperatorArgs = {
  email: Scalars['String']['input'];
  password: Scalars['String']['input'];
  token: Scalars['String']['input'];
};


export type MutationSetWeightsPinArgs = {
  input: SetWeightsPinInput;
};


export type MutationSignInArgs = {
  code?: InputMaybe<Scalars['String']['input']>;
  email: Scalars['String']['input'];
  password: Scalars['String']['input'];
};


export type MutationStartSessionArgs = {
  input: StartSessionInput;
};


export type MutationStartTrialArgs = {
  name: Scalars['String']['input'];
};


export type MutationSubmitSamplesArgs = {
  input: SubmitSamplesInput;
};


export type MutationUnlockSessionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationUpdatePolicyArgs = {
  input: PolicyInput;
};


export type MutationUpdateWebhookEndpointArgs = {
  input: UpdateWebhookEndpointInput;
};

/** A key that was just created. */
export type NewSecretKey = {
  /** The key's record. */
  key: SecretKey;
  /** Shown this once: only its hash is kept. */
  secret: Scalars['String']['output'];
};

/** The errors at one threshold. */
export type OperatingPoint = {
  /** The share of other people's trials accepted. */
  far: Scalars['Float']['output'];
  /** The share of the owner's rejected. */
  frr: Scalars['Float']['output'];
};

/** Where a page ends. */
export type PageInfo = {
  /** Pass it as `after` for the next page. */
  endCursor: Maybe<Scalars['String']['output']>;
  /** Whether more follows. */
  hasNextPage: Scalars['Boolean']['output'];
};

/** How far to look back. */
export type Period =
  /** 24 hours. */
  | 'DAY'
  /** 60 minutes. */
  | 'HOUR'
  /** 30 days, by UTC. */
  | 'MONTH'
  /** 7 days, in steps of 6 hours. */
  | 'WEEK';

/** A tenant's rules for deciding and keeping. */
export type Policy = {
  /** The web origins, besides the server's own, from which browsers may call. */
  allowedOrigins: Array<Scalars['String']['output']>;
  /** How long ordinary batches are kept. */
  batchRetentionMinutes: Scalars['Int']['output'];
  /** The share of owners' sessions that may draw a challenge. */
  challengeRate: Scalars['Float']['output'];
  /** The model family that decides on the signals that it reads. */
  family: Scalars['String']['output'];
  /** Whether the app is told of doubt. */
  mode: Mode;
  /** Whether a device may download its solo models and its networks. */
  onDeviceScoring: Scalars['Boolean']['output'];
  /** How long risk scores are kept. */
  scoreRetentionDays: Scalars['Int']['output'];
  /** Families that score beside it, and decide nothing. */
  shadowFamilies: Array<Scalars['String']['output']>;
  /** Whether samples that look like someone else's are left out of training. */
  triTraining: Scalars['Boolean']['output'];
  /** The challenges after which a profile may learn. */
  trustedMethods: Array<ChallengeMethod>;
};

/** Changes to the policy. What is left out stays. */
export type PolicyInput = {
  /** Up to 100, such as `https://bank.example`. The default is none. */
  allowedOrigins?: InputMaybe<Array<Scalars['String']['input']>>;
  /** From 0 to 525,600. The default is 60. */
  batchRetentionMinutes?: InputMaybe<Scalars['Int']['input']>;
  /** From 0.0001 to 0.5. The default is 0.05. */
  challengeRate?: InputMaybe<Scalars['Float']['input']>;
  /** `standard`, which is the default, `deepauthen`, `cnn`, `lstm`, `stsvd`, `mcbg` or `echoia`. */
  family?: InputMaybe<Scalars['String']['input']>;
  /** The default is ENFORCE. Switching to it drops the doubt that was only monitored. */
  mode?: InputMaybe<Mode>;
  /** The default is false. */
  onDeviceScoring?: InputMaybe<Scalars['Boolean']['input']>;
  /** From 0 to 3,650. The default is 30. */
  scoreRetentionDays?: InputMaybe<Scalars['Int']['input']>;
  /** Any of those but `standard`. The default is none. */
  shadowFamilies?: InputMaybe<Array<Scalars['String']['input']>>;
  /** The default is false. It applies from each profile's next training. */
  triTraining?: InputMaybe<Scalars['Boolean']['input']>;
  /** The default is PASSWORD, PASSKEY and OTHER_DEVICE. CODE_TO_PHONE is refused. */
  trustedMethods?: InputMaybe<Array<ChallengeMethod>>;
};

/** What is known of one user on one device. */
export type Profile = {
  /** The versions that score it now, with the user's errors for each signal and context. */
  activeModels: Array<ModelVersion>;
  /** When the user first signed in on the device. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Its device. */
  device: Device;
  /** Its latest enrollment session. */
  enrollment: Maybe<EnrollmentSession>;
  /** Its enrollment sessions, newest first: one, and another after each reset. */
  enrollments: Array<EnrollmentSession>;
  /** A typical graph of each kind, from its newest vouched samples. */
  graphs: Array<Graph>;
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

/** How a rate is spread over users. */
export type Quartiles = {
  /** A quarter of the users have less. */
  lower: Scalars['Float']['output'];
  /** Half have less. */
  median: Scalars['Float']['output'];
  /** Three quarters have less. */
  upper: Scalars['Float']['output'];
};

export type Query = {
  /** Who is signed in, if anyone. Needs the console's header. */
  account: Maybe<Account>;
  /** Sessions, challenges and locks over time. Needs the scope READ. */
  activity: Activity;
  /** The tenant's assessed actions, newest first. Needs the scope READ. */
  assessments: AssessmentConnection;
  /** What members and keys have done to the tenant, newest first. Needs the scope ADMIN. */
  auditLog: AuditEntryConnection;
  /** One device. Needs the scope SESSIONS or the scope READ. */
  device: Maybe<Device>;
  /** The profile's solo models as a JWT, signed with ES256 and good for a day, for deciding offline. Needs a session token. */
  deviceModel: Scalars['String']['output'];
  /** The tenant's devices, newest first. Needs the scope READ. */
  devices: DeviceConnection;
  /** How well the users' models do. Needs the scope READ. */
  eerSpread: EerSpread;
  /** One enrollment session. Needs the scope SESSIONS or the scope READ. */
  enrollmentSession: Maybe<EnrollmentSession>;
  /** The tenant's events, oldest first. Needs the scope READ. */
  events: EventConnection;
  /** All that is stored about a user. Each page is audited. Needs the scope ADMIN. */
  exportUser: UserRecordConnection;
  /** How each of the policy's families does on each signal that it reads. It samples the 300 profiles that signed in last, and the last 100 scores of the newest 200 sessions. Needs the scope READ. */
  familyComparison: Array<FamilyComparison>;
  /** What an invitation's link offers. Needs the console's header. */
  invitation: InvitationOffer;
  /** The open invitations, oldest first. Needs the scope ADMIN. */
  invitations: Array<Invitation>;
  /** Where phones on the local network reach this process over HTTPS, with `--lan`. Needs the scope ADMIN. */
  lanOrigins: Array<Scalars['String']['output']>;
  /** The open sessions, counted by state. Needs the scope READ. */
  liveSessions: Array<StateCount>;
  /** The tenant's members, by address. Needs the scope ADMIN. */
  members: Array<Member>;
  /** The tenant's minor detector, or what it still needs. Needs the scope READ. */
  minorDetection: MinorDetection;
  /** The model families that a policy can name. Needs the scope READ. */
  modelFamilies: Array<Scalars['String']['output']>;
  /** One model version. Needs the scope READ. */
  modelVersion: Maybe<ModelVersion>;
  /** The kept versions of all profiles, with failed trainings, newest first. Needs the scope READ. */
  modelVersions: ModelVersionConnection;
  /** Whether the operator has yet to be created. Needs the console's header. */
  needsSetup: Scalars['Boolean']['output'];
  /** One user's profile on one device. Needs the scope SESSIONS or the scope READ. */
  profile: Maybe<Profile>;
  /** Sessions that were challenged or locked, newest first. Needs the scope READ. */
  reviews: ReviewConnection;
  /** The tenant's keys, newest first. Needs the scope ADMIN. */
  secretKeys: SecretKeyConnection;
  /** One session, as it stands now. Needs the scope SESSIONS or the scope READ. */
  session: Maybe<Session>;
  /** The status of the token's session. Needs a session token. */
  sessionStatus: SessionStatus;
  /** The tenant's sessions, newest first. Needs the scope READ. */
  sessions: SessionConnection;
  /** The steps to a first scored session. Needs the scope READ. */
  setupProgress: SetupProgress;
  /** The caller's tenant. Needs the scope SESSIONS or the scope READ. */
  tenant: Tenant;
  /** All tenants, newest first. Needs the operator or their key. */
  tenants: TenantSummaryConnection;
  /** What the workers have yet to do for the tenant. Needs the scope READ. */
  trainingBacklog: TrainingBacklog;
  /** The last week's trainings of networks, newest first. Needs the scope READ. */
  trainingJobs: TrainingJobConnection;
  /** One user. Needs the scope SESSIONS or the scope READ. */
  user: Maybe<User>;
  /** The tenant's users, searched and sorted. Needs the scope READ. */
  userSummaries: UserSummaryConnection;
  /** The tenant's users, newest first. Needs the scope READ. */
  users: UserConnection;
  /** One webhook endpoint. Needs the scope ADMIN. */
  webhookEndpoint: Maybe<WebhookEndpoint>;
  /** The tenant's endpoints, newest first. Needs the scope ADMIN. */
  webhookEndpoints: WebhookEndpointConnection;
  /** The workers that were heard from in the last minute. Needs the scope READ. */
  workers: Array<Worker>;
};


export type QueryActivityArgs = {
  period?: Period;
};


export type QueryAssessmentsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
  reference?: InputMaybe<Scalars['String']['input']>;
};


export type QueryAuditLogArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryDeviceArgs = {
  id: Scalars['ID']['input'];
};


export type QueryDeviceModelArgs = {
  families?: InputMaybe<Array<Scalars['String']['input']>>;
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


export type QueryExportUserArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
  user: Scalars['ID']['input'];
};


export type QueryInvitationArgs = {
  token: Scalars['String']['input'];
};


export type QueryModelVersionArgs = {
  id: Scalars['ID']['input'];
};


export type QueryModelVersionsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryProfileArgs = {
  device: Scalars['ID']['input'];
  user: Scalars['ID']['input'];
};


export type QueryReviewsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
  status?: ReviewStatus;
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
  open?: Scalars['Boolean']['input'];
};


export type QueryTenantsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryTrainingJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryUserArgs = {
  id: Scalars['ID']['input'];
};


export type QueryUserSummariesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  descending?: Scalars['Boolean']['input'];
  first?: Scalars['Int']['input'];
  order?: UserOrder;
  search?: InputMaybe<Scalars['String']['input']>;
};


export type QueryUsersArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryWebhookEndpointArgs = {
  id: Scalars['ID']['input'];
};


export type QueryWebhookEndpointsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** A user's ranking of features. */
export type RankFeaturesInput = {
  /** Best first. Others keep their weights, and an empty list withdraws a ranking. */
  ranking: Array<Feature>;
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** A rate from 0 to 1, with a 95% interval. */
export type Rate = {
  /** The high end. */
  high: Scalars['Float']['output'];
  /** The low end of the interval. */
  low: Scalars['Float']['output'];
  /** The rate. */
  value: Scalars['Float']['output'];
};

/** The outcome of asking for a password or passkey. */
export type ReportChallengeInput = {
  /** The default is PASSWORD. The profile learns only after one that the policy trusts. */
  method?: InputMaybe<ChallengeMethod>;
  /** True clears the profile's doubt, and false locks it. */
  passed: Scalars['Boolean']['input'];
  /** The session in which it was asked for. */
  sessionId: Scalars['ID']['input'];
};

/** A session that was challenged or locked, or would have been. */
export type Review = {
  /** When the doubt arose. */
  openedAt: Scalars['DateTimeISO']['output'];
  /** What raised the doubt, in plain words. */
  reasons: Array<Scalars['String']['output']>;
  /** The session, as it stands now. */
  session: Session;
  /** The gravest state that it reached. */
  state: SessionState;
  /** What came of it. */
  status: ReviewStatus;
};

/** A page of Review objects. */
export type ReviewConnection = {
  /** What is on this page. */
  nodes: Array<Review>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** What came of a doubt. */
export type ReviewStatus =
  /** It was marked as fraud. */
  | 'FRAUD'
  /** Nobody has answered or judged it. */
  | 'OPEN'
  /** It was marked as the owner's. If the models raised the doubt, it was a false challenge. */
  | 'OWNER'
  /** A challenge was passed. If the models raised the doubt, it was a false challenge. */
  | 'PASSED';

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

/** What a member may do in a tenant. */
export type Role =
  /** Everything: the scope ADMIN. */
  | 'ADMIN'
  /** Read and review: the scopes READ and REVIEW. */
  | 'ANALYST';

/** What the phone should sample, and how often. */
export type SamplingPlan = {
  /** The time between batches. */
  batchIntervalMs: Scalars['Int']['output'];
  /** A sensor that is not listed can be switched off. */
  sensors: Array<SensorPlan>;
};

/** Changes to a user. What is left out stays. */
export type SaveUserInput = {
  /** The known age, in years. Null forgets it. */
  age?: InputMaybe<Scalars['Float']['input']>;
  /** In place of `age`, where the years are not known. */
  ageGroup?: InputMaybe<AgeGroup>;
  /** False withdraws consent, which ends the user's sessions at once. */
  consent?: InputMaybe<Scalars['Boolean']['input']>;
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** What a key or a member may do in a tenant. */
export type Scope =
  /** Everything, with the policy, keys, members, webhooks and erasure. */
  | 'ADMIN'
  /** List and read users, sessions, models and events. */
  | 'READ'
  /** Lock and unlock sessions, and mark them as fraud or as the owner's. */
  | 'REVIEW'
  /** What an app's backend does: start, read, assess and end sessions, and save users. */
  | 'SESSIONS';

/** The trials whose scores lie in a range. */
export type ScoreBin = {
  /** The share of the owner's trials. */
  genuine: Scalars['Float']['output'];
  /** The share of other people's. */
  impostor: Scalars['Float']['output'];
  /** The range's middle, as a log-likelihood ratio. Positive speaks for the owner. */
  score: Scalars['Float']['output'];
};

/** A new secret for an authenticator app. */
export type SecondFactorSecret = {
  /** In base 32, to type in. */
  secret: Scalars['String']['output'];
  /** As an `otpauth:` address, for a QR code. */
  uri: Scalars['String']['output'];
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
  /** What it may do. */
  scopes: Array<Scope>;
};

/** A page of SecretKey objects. */
export type SecretKeyConnection = {
  /** What is on this page. */
  nodes: Array<SecretKey>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** How to sample one sensor. */
export type SensorPlan = {
  /** The sensor. */
  feature: Feature;
  /** The time between samples. Null for touch and typing, which are sent as they happen. */
  intervalMs: Maybe<Scalars['Int']['output']>;
};

/** One signed-in period on one device. */
export type Session = {
  /** What its recent touch suggests of the age of whoever holds the phone. */
  ageEstimate: AgeEstimate;
  /** Its assessed actions, newest first. */
  assessments: AssessmentConnection;
  /** What raised the open doubt, if there is any. */
  causes: Array<DoubtCause>;
  /** What its time runs on. */
  clock: SessionClock;
  /** The state as decided. In monitor mode it shows the challenges and locks that `state` hides. */
  decidedState: SessionState;
  /** Its device. */
  device: Device;
  /** Why it ended. */
  endReason: Maybe<SessionEnd>;
  /** When it ended. Null while it is open. */
  endedAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** Whether its samples are being learned from. */
  enrolling: Scalars['Boolean']['output'];
  /** Its last 200 events, newest first. */
  events: Array<Event>;
  /** A typical graph of each kind, from its newest batches, for as long as they are kept. */
  graphs: Array<Graph>;
  /** Our id for the session. */
  id: Scalars['ID']['output'];
  /** When it was last active. */
  lastSeenAt: Scalars['DateTimeISO']['output'];
  /** When it was marked as fraud, if it was. */
  markedAsFraudAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** Its profile. */
  profile: Profile;
  /** Why it is in its state, in plain words. */
  reasons: Array<Scalars['String']['output']>;
  /** Null unless a doubt arose in it. */
  review: Maybe<Review>;
  /** From 0 to 1, with a challenge at 0.5. Null while learning. */
  risk: Maybe<Scalars['Float']['output']>;
  /** One for each scored batch, newest first. */
  riskScores: RiskScoreConnection;
  /** What the phone should sample from now on. */
  sampling: SamplingPlan;
  /** What each shadow family would have decided, since the last passed challenge. */
  shadowStates: Array<ShadowState>;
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
export type SessionAssessmentsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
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
  /** What the phone should sample from now on. */
  sampling: SamplingPlan;
  /** The session's state. */
  state: SessionState;
  /** Until when a strong login or a passed challenge stands for the owner. Null once that is over. */
  verifiedUntil: Maybe<Scalars['DateTimeISO']['output']>;
};

/** A PIN for agreeing to changes of weights. It must differ from what unlocks the phone. */
export type SetWeightsPinInput = {
  /** The PIN so far. Leave it out only for the first, or if the backend has made sure of the user by itself. */
  currentPin?: InputMaybe<Scalars['String']['input']>;
  /** From 4 to 64 characters. */
  pin: Scalars['String']['input'];
  /** The tenant's own id for the person. */
  user: Scalars['ID']['input'];
};

/** How far a tenant has come toward its first scored session. */
export type SetupProgress = {
  /** A user has a model. */
  modelTrained: Scalars['Boolean']['output'];
  /** A phone has sent samples. */
  samplesReceived: Scalars['Boolean']['output'];
  /** A session has a risk score. */
  sessionScored: Scalars['Boolean']['output'];
  /** A backend has started a session. */
  sessionStarted: Scalars['Boolean']['output'];
};

/** A shadow family's own view of a session. It raises no event. */
export type ShadowState = {
  /** The model family. */
  family: Scalars['String']['output'];
  /** The risk by its evidence alone. */
  risk: Scalars['Float']['output'];
  /** The state by its evidence alone. */
  state: SessionState;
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

/** How many open sessions are in a state. */
export type StateCount = {
  /** How many. */
  sessions: Scalars['Int']['output'];
  /** As decided, also in monitor mode. */
  state: SessionState;
};

/** One batch, as plain columns or packed. */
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
  /** Each of the tenant's events, once and in order. Needs the scope READ. */
  allEvents: Event;
  /** Each change of a session into or out of CHALLENGE and LOCK, once and in order. Needs the scope SESSIONS or the scope READ. */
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
  /** Whether a demo is playing its users now. */
  demoRunning: Scalars['Boolean']['output'];
  /** The cursor of its newest event, to subscribe after. */
  eventCursor: Scalars['String']['output'];
  /** Our id for the tenant. */
  id: Scalars['ID']['output'];
  /** The public key, in PEM, with which an app checks the models that it downloads. */
  modelSigningKey: Scalars['String']['output'];
  /** The name that the operator gave it. */
  name: Scalars['String']['output'];
  /** Its rules for deciding and keeping. */
  policy: Policy;
  /** Whether its users are simulated people, as in the demo. */
  simulated: Scalars['Boolean']['output'];
  /** Whether any model or shared space is due or in training. */
  training: Scalars['Boolean']['output'];
};

/** A tenant that an account can open. */
export type TenantAccess = {
  /** When it was created. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Our id for the tenant. */
  id: Scalars['ID']['output'];
  /** The name that the operator gave it. */
  name: Scalars['String']['output'];
  /** The account's role in it. */
  role: Role;
  /** Whether its users are simulated people, as in the demo. */
  simulated: Scalars['Boolean']['output'];
};

/** A tenant and a key for its backend. */
export type TenantKey = {
  /** Shown this once: only its hash is kept. Null in the console, which makes its own keys. */
  secretKey: Maybe<Scalars['String']['output']>;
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
  /** Whether its users are simulated people, as in the demo. */
  simulated: Scalars['Boolean']['output'];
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

/** The tenant's training that is due or running. */
export type TrainingBacklog = {
  /** Minor detectors that are being trained. */
  minorDetectors: Scalars['Int']['output'];
  /** Profiles that await new models. */
  profiles: Scalars['Int']['output'];
  /** Shared spaces that are being built. */
  sharedSpaces: Scalars['Int']['output'];
};

/** The training of one profile's networks in one family. */
export type TrainingJob = {
  /** How often a worker has started it. */
  attempts: Scalars['Int']['output'];
  /** What its worker runs on. */
  backend: Maybe<Scalars['String']['output']>;
  /** When it was queued. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Why its last attempt failed. */
  error: Maybe<Scalars['String']['output']>;
  /** The model family. */
  family: Scalars['String']['output'];
  /** Our id for the job. */
  id: Scalars['ID']['output'];
  /** The profile that it trains. */
  profile: Profile;
  /** From 0 to 1. */
  progress: Scalars['Float']['output'];
  /** Where it is. */
  status: JobStatus;
};

/** A page of TrainingJob objects. */
export type TrainingJobConnection = {
  /** What is on this page. */
  nodes: Array<TrainingJob>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Changes to a webhook endpoint. What is left out stays. */
export type UpdateWebhookEndpointInput = {
  /** False pauses it, and true resumes it. */
  active?: InputMaybe<Scalars['Boolean']['input']>;
  /** What it gets. Null for all. */
  eventTypes?: InputMaybe<Array<EventType>>;
  /** The endpoint's id. */
  id: Scalars['ID']['input'];
  /** Where events go, pending ones too. */
  url?: InputMaybe<Scalars['String']['input']>;
};

/** A person, by the tenant's own id. */
export type User = {
  /** The known age, in years. */
  age: Maybe<Scalars['Float']['output']>;
  /** What their sessions suggest of their age. */
  ageEstimate: UserAgeEstimate;
  /** The known age group. Users who have one teach the minor detector. */
  ageGroup: Maybe<AgeGroup>;
  /** When consent was recorded. Null without consent. */
  consentedAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** When the user first appeared. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** How much each feature counts for them. */
  featureWeights: FeatureWeights;
  /** The tenant's own id for the person. */
  id: Scalars['ID']['output'];
  /** One for each of their devices, newest first. */
  profiles: ProfileConnection;
  /** How their weights came about, newest first. */
  weightHistory: WeightChangeConnection;
};


/** A person, by the tenant's own id. */
export type UserProfilesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


/** A person, by the tenant's own id. */
export type UserWeightHistoryArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};

/** The flags of a user's last 20 flagged sessions, summed up. Its confidence is the share that agree. */
export type UserAgeEstimate = {
  /** How many as likely adult. */
  adultSessions: Scalars['Int']['output'];
  /** From 0.5 to 1. Null when unknown. */
  confidence: Maybe<Scalars['Float']['output']>;
  /** The tenant's detector, with its measured error. */
  detector: Maybe<MinorDetector>;
  /** The flag. */
  flag: AgeFlag;
  /** How many ended as likely minor. */
  minorSessions: Scalars['Int']['output'];
  /** Why, when it is unknown. */
  whyUnknown: Maybe<WhyAgeUnknown>;
};

/** A page of User objects. */
export type UserConnection = {
  /** What is on this page. */
  nodes: Array<User>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Errors on a user's later visits, against people held out of the model. A trial is a single window, stroke, entry or reading, and a session adds up many. */
export type UserErrors = {
  /** From accepting all to rejecting all. */
  detCurve: Array<OperatingPoint>;
  /** The equal error rate. */
  eer: Rate;
  /** The share of other people's trials that speak for the owner. */
  far: Rate;
  /** The share of the owner's trials that do not. */
  frr: Rate;
  /** The owner's trials. */
  genuineTrials: Scalars['Int']['output'];
  /** Other people's. */
  impostorTrials: Scalars['Int']['output'];
  /** How both sides' scores spread, lowest first. */
  scoreBins: Array<ScoreBin>;
};

/** What users are sorted by. */
export type UserOrder =
  /** Their EER. Those without one come last. */
  | 'EER'
  /** When they first appeared. */
  | 'FIRST_SEEN'
  /** The tenant's own id. */
  | 'ID'
  /** The start of their latest session. */
  | 'LAST_LOGIN';

/** One stored row about a user. */
export type UserRecord = {
  /** Its columns, as JSON. Samples are in `packed`, as `submitSamples` takes them. */
  json: Scalars['String']['output'];
  /** The table that holds it. */
  table: Scalars['String']['output'];
};

/** A page of UserRecord objects. */
export type UserRecordConnection = {
  /** What is on this page. */
  nodes: Array<UserRecord>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** A user in one line, over all of their devices. */
export type UserSummary = {
  /** What their sessions suggest of their age. */
  ageFlag: AgeFlag;
  /** When they first appeared. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** How many devices they have used that are not revoked. */
  devices: Scalars['Int']['output'];
  /** The highest EER among their `standard` models of motion, touch and typing. */
  eer: Maybe<Rate>;
  /** The signal that has that EER. */
  eerSignal: Maybe<Signal>;
  /** How far their enrollment has come. */
  enrollment: EnrollmentStatus;
  /** The share collected of what a first model needs. */
  enrollmentProgress: Scalars['Float']['output'];
  /** The tenant's own id for the person. */
  id: Scalars['ID']['output'];
  /** When their latest session started. */
  lastLoginAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** Open doubt on any device, or else the state of their newest open session. */
  state: Maybe<SessionState>;
};

/** A page of UserSummary objects. */
export type UserSummaryConnection = {
  /** What is on this page. */
  nodes: Array<UserSummary>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** One request to an endpoint. */
export type WebhookAttempt = {
  /** When it began. */
  at: Scalars['DateTimeISO']['output'];
  /** How long it took. */
  durationMs: Scalars['Int']['output'];
  /** Why it failed, if it did. */
  error: Maybe<Scalars['String']['output']>;
  /** The HTTP status. Null without an answer. */
  responseStatus: Maybe<Scalars['Int']['output']>;
};

/** One event on its way to one endpoint. */
export type WebhookDelivery = {
  /** The last 20 attempts, oldest first. */
  attempts: Array<WebhookAttempt>;
  /** When it was queued. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** What it tells of. Null if that was deleted just now. */
  event: Maybe<Event>;
  /** The `webhook-id` header of each of its attempts. */
  id: Scalars['ID']['output'];
  /** When it is next tried, while it is pending. */
  nextAttemptAt: Maybe<Scalars['DateTimeISO']['output']>;
  /** How far it has come. */
  status: WebhookDeliveryStatus;
};

/** A page of WebhookDelivery objects. */
export type WebhookDeliveryConnection = {
  /** What is on this page. */
  nodes: Array<WebhookDelivery>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** How far a delivery has come. */
export type WebhookDeliveryStatus =
  /** The receiver answered with a 2xx status. */
  | 'DELIVERED'
  /** Its retries are used up. */
  | 'FAILED'
  /** It waits for its first attempt, or for a retry. */
  | 'PENDING';

/** A URL to which the tenant's events are posted. */
export type WebhookEndpoint = {
  /** When it was created. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Its log, newest first. */
  deliveries: WebhookDeliveryConnection;
  /** What it gets. Null for all. */
  eventTypes: Maybe<Array<EventType>>;
  /** Since when every attempt has failed. */
  failingSince: Maybe<Scalars['DateTimeISO']['output']>;
  /** Our id for the endpoint. */
  id: Scalars['ID']['output'];
  /** After a rotation, until when the secret before signs too. */
  previousSecretUntil: Maybe<Scalars['DateTimeISO']['output']>;
  /** Whether events are sent. */
  status: WebhookEndpointStatus;
  /** Where events are posted. */
  url: Scalars['String']['output'];
};


/** A URL to which the tenant's events are posted. */
export type WebhookEndpointDeliveriesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
  status?: InputMaybe<WebhookDeliveryStatus>;
};

/** A page of WebhookEndpoint objects. */
export type WebhookEndpointConnection = {
  /** What is on this page. */
  nodes: Array<WebhookEndpoint>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Whether events are sent. One that becomes active again gets what it missed. */
export type WebhookEndpointStatus =
  /** Events are sent. */
  | 'ACTIVE'
  /** The receiver answered 410, or has failed for 5 days. */
  | 'GIVEN_UP'
  /** The tenant paused it. */
  | 'PAUSED';

/** An endpoint with its new signing secret. */
export type WebhookSecret = {
  /** The endpoint. */
  endpoint: WebhookEndpoint;
  /** `whsec_…`, for a Standard Webhooks library. Shown once. */
  secret: Scalars['String']['output'];
};

/** Why weights changed. */
export type WeightCause =
  /** The user agreed to what was held. */
  | 'AGREED'
  /** The doubt was right, so they were raised. */
  | 'FAILED_CHALLENGE'
  /** A model measured how well each feature tells the user apart. */
  | 'MEASURED'
  /** The owner was doubted, so the features behind the doubt were lowered. */
  | 'PASSED_CHALLENGE'
  /** A ranking was proposed. */
  | 'RANKED';

/** One step in the history of a user's weights. */
export type WeightChange = {
  /** Why they changed. */
  cause: WeightCause;
  /** When. */
  changedAt: Scalars['DateTimeISO']['output'];
  /** The weights after it. */
  features: Array<FeatureWeight>;
};

/** A page of WeightChange objects. */
export type WeightChangeConnection = {
  /** What is on this page. */
  nodes: Array<WeightChange>;
  /** Where this page ends. */
  pageInfo: PageInfo;
};

/** Why an age flag is unknown. */
export type WhyAgeUnknown =
  /** The tenant has no trained detector. */
  | 'NO_DETECTOR'
  /** There has been too little touch. */
  | 'TOO_FEW_STROKES'
  /** The evidence points neither way. */
  | 'UNDECIDED'
  /** The touch is unlike the detector's training data, as from another device or app. */
  | 'UNFAMILIAR_INPUT';

/** Why a model shows no error rates. */
export type WhyUnmeasured =
  /** The user has no later visit with 20 trials, after enough earlier ones for a model. */
  | 'NO_LATER_DATA'
  /** The tenant has too few other people to play impostors, or this is a solo model. */
  | 'TOO_FEW_PEOPLE';

/** A process that trains models, for all tenants. */
export type Worker = {
  /** Where its networks run. Null until a tenant's family needs one. */
  backend: Maybe<Scalars['String']['output']>;
  /** The processor behind that backend. */
  device: Maybe<Scalars['String']['output']>;
  /** Its machine. Only the operator sees it. */
  host: Maybe<Scalars['String']['output']>;
  /** New at each start. */
  id: Scalars['ID']['output'];
  /** When it started. */
  startedAt: Scalars['DateTimeISO']['output'];
  /** How many models it trains at once. */
  threads: Scalars['Int']['output'];
};
