import { standard } from "@stillme/ml/core";
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver } from "type-graphql";
import { validate as isUuid, v7 as newId } from "uuid";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Audit } from "../audit/audit-log.js";
import { publicSigningKey } from "../device-models/signing-key.js";
import { ApiError } from "../errors.js";
import { readLastCursor } from "../events/event-log.js";
import { createSecretKey } from "../secret-keys/secret-keys.service.js";
import { requestSpacesOfNetworks } from "../training/cohort.js";
import { isTenantTraining } from "../training/request-training.js";
import { FAMILY_NAMES, readPolicy, updatePolicy } from "./policy.js";
import { TenantRow } from "./tenant.entity.js";
import { addTenant, createTenant } from "./tenants.service.js";
import {
  Policy,
  PolicyInput,
  Tenant,
  TenantKey,
  TenantSummaryConnection,
} from "./tenants.types.js";

/** In the form in which a browser sends it: lower case, and with no slash or default port. */
const webOrigin = shortText
  .regex(/^https?:\/\/[^/*?#@\s]+\/?$/i, "must be an origin such as https://bank.example")
  .pipe(z.url())
  .transform((text) => new URL(text).origin);

const policyChanges = z
  .object({
    challengeRate: z.number().min(0.0001).max(0.5),
    batchRetentionMinutes: z.number().min(0).max(525_600),
    scoreRetentionDays: z.number().min(0).max(3_650),
    family: z.enum(FAMILY_NAMES),
    shadowFamilies: z
      .array(z.enum(FAMILY_NAMES.filter((name) => name !== standard.name)))
      .transform((names) => [...new Set(names)]),
    allowedOrigins: z.array(webOrigin).max(100),
    triTraining: z.boolean(),
    onDeviceScoring: z.boolean(),
    mode: z.enum(["ENFORCE", "MONITOR"]),
    trustedMethods: z
      .array(
        z.enum(
          ["PASSWORD", "PASSKEY", "OTHER_DEVICE", "OTHER"],
          "a code sent to the phone proves nothing",
        ),
      )
      .transform((methods) => [...new Set(methods)]),
  })
  .partial();

@Resolver(() => Tenant)
export class TenantsResolver {
  @Allow("operator")
  @Query(() => TenantSummaryConnection, { description: "All tenants, newest first." })
  tenants(@Ctx() { api }: RequestContext, @Args(() => PageArgs) page: PageArgs) {
    return newestFirst(api.dataSource.manager, TenantRow, page);
  }

  @Allow("operator")
  @Audit("name")
  @Mutation(() => TenantKey, {
    description: "Creates a tenant. With the operator key, also its first key.",
  })
  async createTenant(
    @Ctx() context: RequestContext,
    @Arg("name", { description: "The tenant's name." }) name: string,
  ) {
    if (context.caller?.kind === "operator") return createTenant(context.api, name);
    const tenantId = newId();
    await context.inTenant((tx) => addTenant(tx, context.api, { name }), tenantId);
    return { tenantId, secretKey: null };
  }

  @Allow("operator")
  @Mutation(() => TenantKey, { description: "Gives a key to a tenant that has lost its own." })
  async recoverTenant(
    @Ctx() context: RequestContext,
    @Arg("id", () => ID, { description: "The tenant's id." }) id: string,
  ): Promise<TenantKey> {
    if (!isUuid(id) || !(await context.api.dataSource.manager.existsBy(TenantRow, { id }))) {
      throw new ApiError("TENANT_NOT_FOUND", "There is no tenant with this id.");
    }
    const { secret } = await context.inTenant(
      (tx) => createSecretKey(tx, "from the operator", ["ADMIN"]),
      id,
    );
    return { tenantId: id, secretKey: secret };
  }

  @Allow("SESSIONS", "READ")
  @Query(() => Tenant, { description: "The caller's tenant." })
  tenant(@Ctx() { api, actor }: RequestContext) {
    return api.dataSource.manager.findOneByOrFail(TenantRow, { id: actor.tenantId });
  }

  @Allow("READ")
  @Query(() => [String], { description: "The model families that a policy can name." })
  modelFamilies() {
    return FAMILY_NAMES;
  }

  @Allow("ADMIN")
  @Audit("input")
  @Mutation(() => Policy, { description: "Changes the policy, from the next batch on." })
  updatePolicy(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "What to change." }) input: PolicyInput,
  ) {
    const given = Object.entries(input).filter(([, value]) => value != null);
    const changes = parseInput(policyChanges, Object.fromEntries(given));
    return context.inTenant(async (tx) => {
      const policy = await updatePolicy(tx, changes);
      await requestSpacesOfNetworks(tx);
      return policy;
    });
  }

  @FieldResolver(() => String, {
    description: "The public key, in PEM, with which an app checks the models that it downloads.",
  })
  modelSigningKey(@Ctx() { api, actor }: RequestContext) {
    return publicSigningKey(api.secrets, actor.tenantId);
  }

  @FieldResolver(() => Policy, { description: "Its rules for deciding and keeping." })
  policy(@Ctx() context: RequestContext) {
    return context.inTenant(readPolicy);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether any model or shared space is due or in training.",
  })
  training(@Ctx() context: RequestContext) {
    return context.inTenant(isTenantTraining);
  }

  @FieldResolver(() => String, {
    description: "The cursor of its newest event, to subscribe after.",
  })
  eventCursor(@Ctx() context: RequestContext) {
    return context.inTenant(readLastCursor);
  }
}
