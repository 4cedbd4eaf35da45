import { createECDH, createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import type { MasterSecrets } from "../crypto/master-key.js";

/** A P-256 key of the tenant's own, since that is the curve that every browser can verify. */
export function privateSigningKey(secrets: MasterSecrets, tenantId: string): KeyObject {
  const seed = secrets.signingSeed(tenantId);
  // Keeps the number below the curve's order.
  seed.writeUInt8(seed.readUInt8() & 0x7f);
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(seed);
  const point = curve.getPublicKey();
  const [d, x, y] = [seed, point.subarray(1, 33), point.subarray(33)].map((part) =>
    part.toString("base64url"),
  );
  return createPrivateKey({ format: "jwk", key: { kty: "EC", crv: "P-256", d, x, y } });
}

export function publicSigningKey(secrets: MasterSecrets, tenantId: string): string {
  return createPublicKey(privateSigningKey(secrets, tenantId))
    .export({ type: "spki", format: "pem" })
    .toString();
}
