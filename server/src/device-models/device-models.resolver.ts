import { SignJWT } from "jose";
import { Arg, Ctx, Query, Resolver } from "type-graphql";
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
  async deviceModel(
    @Ctx() { api, phone: { tenantId, sessionId } }: RequestContext,
    @Arg("families", () => [String], {
      nullable: true,
      description:
        "The families of networks that the device can run. If one is the policy's, its models come too.",
    })
    families?: string[] | null,
  ) {
    const claims = await api.database.inTenant(tenantId, async (tx) =>
      readDeviceModel(tx, await api.keyring.cipherOf(tx), sessionId, families ?? []),
    );
    return new SignJWT({ ...claims })
      .setProtectedHeader({ alg: "ES256" })
      .sign(privateSigningKey(api.secrets, tenantId));
  }
}
