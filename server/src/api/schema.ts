import { AssessmentsResolver } from "../assessments/assessments.resolver.js";
import { DeviceModelsResolver } from "../device-models/device-models.resolver.js";
import {
  MinorDetectionResolver,
  SessionAgeResolver,
  UserAgeResolver,
} from "../minors/minors.resolver.js";
import { ShadowsResolver, TrainingJobsResolver } from "../networks/networks.resolver.js";
import {
  WebhookDeliveriesResolver,
  WebhookEndpointsResolver,
} from "../webhooks/webhooks.resolver.js";
import { WeightsResolver } from "../weights/weights.resolver.js";
import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { DevicesResolver } from "../devices/devices.resolver.js";
import { EnrollmentResolver } from "../enrollment/enrollment.resolver.js";
import { EventsResolver } from "../events/events.resolver.js";
import { IngestResolver } from "../ingest/ingest.resolver.js";
import { ModelsResolver } from "../models/models.resolver.js";
import { ProfilesResolver } from "../profiles/profiles.resolver.js";
import { SecretKeysResolver } from "../secret-keys/secret-keys.resolver.js";
import { SessionStatusResolver } from "../sessions/session-status.resolver.js";
import { SessionsResolver } from "../sessions/sessions.resolver.js";
import { TenantsResolver } from "../tenants/tenants.resolver.js";
import { UsersResolver } from "../users/users.resolver.js";
import { enforceAccess } from "./access.js";

export function createSchema(): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: [
      AssessmentsResolver,
      DeviceModelsResolver,
      DevicesResolver,
      EnrollmentResolver,
      EventsResolver,
      IngestResolver,
      MinorDetectionResolver,
      ModelsResolver,
      ProfilesResolver,
      SecretKeysResolver,
      SessionAgeResolver,
      SessionStatusResolver,
      SessionsResolver,
      ShadowsResolver,
      TenantsResolver,
      TrainingJobsResolver,
      UserAgeResolver,
      UsersResolver,
      WebhookDeliveriesResolver,
      WebhookEndpointsResolver,
      WeightsResolver,
    ],
    // type-graphql insists on one, but every subscription reads the database instead.
    pubSub: {} as PubSub,
  });
  enforceAccess(schema);
  return schema;
}
