import { AccountLinkRow, MemberRow, SignInRow } from "../accounts/account.entity.js";
import { AssessmentRow } from "../assessments/assessment.entity.js";
import { AuditEntryRow } from "../audit/audit.entity.js";
import { FingerprintRow } from "../copies/fingerprint.entity.js";
import { DeviceRow } from "../devices/device.entity.js";
import { EnrollmentRow, VouchedSampleRow } from "../enrollment/enrollment.entity.js";
import { EventCounterRow, EventRow } from "../events/event.entity.js";
import { BatchRow, StreamRow } from "../ingest/batch.entity.js";
import { InvitationRow, MembershipRow } from "../members/member.entity.js";
import { MinorDetectorRow } from "../minors/minor-detector.entity.js";
import { ModelVersionRow, SharedSpaceRow } from "../models/model.entity.js";
import { NetworkTailRow, TrainingJobRow, WorkerEvidenceRow } from "../networks/networks.entity.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { ReviewRow } from "../review/review.entity.js";
import { RiskScoreRow } from "../scores/risk-score.entity.js";
import { SecretKeyRow } from "../secret-keys/secret-key.entity.js";
import { SessionRow } from "../sessions/session.entity.js";
import { TenantRow, TenantSettingsRow } from "../tenants/tenant.entity.js";
import { UserRow } from "../users/user.entity.js";
import { WebhookDeliveryRow, WebhookEndpointRow } from "../webhooks/webhooks.entity.js";
import { FeatureWeightsRow, WeightChangeRow } from "../weights/weights.entity.js";
import { WorkerRow } from "../workers/worker.entity.js";

export const ENTITIES = [
  AccountLinkRow,
  AssessmentRow,
  AuditEntryRow,
  BatchRow,
  DeviceRow,
  EnrollmentRow,
  EventCounterRow,
  EventRow,
  FeatureWeightsRow,
  FingerprintRow,
  InvitationRow,
  MemberRow,
  MembershipRow,
  MinorDetectorRow,
  ModelVersionRow,
  NetworkTailRow,
  ProfileRow,
  ReviewRow,
  RiskScoreRow,
  SecretKeyRow,
  SessionRow,
  SharedSpaceRow,
  SignInRow,
  StreamRow,
  TenantRow,
  TenantSettingsRow,
  TrainingJobRow,
  UserRow,
  VouchedSampleRow,
  WebhookDeliveryRow,
  WebhookEndpointRow,
  WeightChangeRow,
  WorkerEvidenceRow,
  WorkerRow,
];
