import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { AccountResolver } from "../accounts/account.resolver.js";
import { SignInResolver } from "../accounts/sign-in.resolver.js";
import { AssessmentsResolver } from "../assessments/assessments.resolver.js";
import { AuditResolver } from "../audit/audit.resolver.js";
import { DemoResolver } from "../demo/demo.resolver.js";
import { DeviceModelsResolver } from "../device-models/device-models.resolver.js";
import { DevicesResolver } from "../devices/devices.resolver.js";
import { DirectoryResolver } from "../directory/directory.resolver.js";
import { EnrollmentResolver } from "../enrollment/enrollment.resolver.js";
import { EventsResolver } from "../events/events.resolver.js";
import { IngestResolver } from "../ingest/ingest.resolver.js";
import { MembersResolver } from "../members/members.resolver.js";
import {
  MinorDetectionResolver,
  SessionAgeResolver,
  UserAgeResolver,
} from "../minors/minors.resolver.js";
import { ModelsResolver } from "../models/models.resolver.js";
import { ComparisonResolver } from "../networks/comparison.resolver.js";
import { ProfileGraphsResolver, SessionGraphsResolver } from "../networks/graphs.resolver.js";
import { ShadowsResolver } from "../networks/shadows.resolver.js";
import { TrainingJobsResolver } from "../networks/training-jobs.resolver.js";
import { OverviewResolver } from "../overview/overview.resolver.js";
import { PrivacyResolver } from "../privacy/privacy.resolver.js";
import { ProfilesResolver } from "../profiles/profiles.resolver.js";
import { ReviewsResolver, VerdictsResolver } from "../review/review.resolver.js";
import { SecretKeysResolver } from "../secret-keys/secret-keys.resolver.js";
import { SessionStatusResolver } from "../sessions/session-status.resolver.js";
import { SessionsResolver } from "../sessions/sessions.resolver.js";
import { TenantsResolver } from "../tenants/tenants.resolver.js";
import { TrialsResolver } from "../trials/trials.resolver.js";
import { UsersResolver } from "../users/users.resolver.js";
import {
  WebhookDeliveriesResolver,
  WebhookEndpointsResolver,
} from "../webhooks/webhooks.resolver.js";
import { WeightsResolver } from "../weights/weights.resolver.js";
import { WorkersResolver } from "../workers/workers.resolver.js";
import { enforceAccess } from "./access.js";

export function createSchema(): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: [
      AccountResolver,
      AssessmentsResolver,
      AuditResolver,
      ComparisonResolver,
      DemoResolver,
      DeviceModelsResolver,
      DevicesResolver,
      DirectoryResolver,
      EnrollmentResolver,
      EventsResolver,
      IngestResolver,
      MembersResolver,
      MinorDetectionResolver,
      ModelsResolver,
      PrivacyResolver,
      OverviewResolver,
      ProfileGraphsResolver,
      ProfilesResolver,
      ReviewsResolver,
      SecretKeysResolver,
      SessionAgeResolver,
      SessionGraphsResolver,
      SessionStatusResolver,
      SessionsResolver,
      ShadowsResolver,
      SignInResolver,
      TenantsResolver,
      TrainingJobsResolver,
      TrialsResolver,
      UserAgeResolver,
      UsersResolver,
      VerdictsResolver,
      WebhookDeliveriesResolver,
      WebhookEndpointsResolver,
      WeightsResolver,
      WorkersResolver,
    ],
    // type-graphql insists on one, but every subscription reads the database instead.
    pubSub: {} as PubSub,
  });
  enforceAccess(schema);
  return schema;
}
