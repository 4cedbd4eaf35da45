import { SignJWT } from "jose";
import { Ctx, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { readDeviceModel } from "./device-models.service.js";
import { privateSigningKey } from "./signing-key.js";

@Resolver()
export class DeviceModelsResolver {
  @Allow("phone")
  @Query(() => String, {
    description:
      "The profile's solo models as a JWT, signed with ES256 and good for a day, for deciding offline.",
  })
  async deviceModel(@Ctx() { api, phone: { tenantId, sessionId } }: RequestContext) {
    const claims = await api.database.inTenant(tenantId, async (tx) =>
      readDeviceModel(tx, await api.keyring.cipherOf(tx), sessionId),
    );
    return new SignJWT({ ...claims })
      .setProtectedHeader({ alg: "ES256" })
      .sign(privateSigningKey(api.secrets, tenantId));
  }
}
