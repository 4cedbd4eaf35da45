import { timingSafeEqual } from "node:crypto";
import { OPERATOR_KEY_PREFIX } from "../crypto/master-key.js";
import { ApiError } from "../errors.js";
import {
  hashOf,
  isValidKey,
  parseSecretKey,
  SECRET_KEY_PREFIX,
} from "../secret-keys/secret-keys.service.js";
import type { TokenClaims } from "../sessions/session-tokens.js";
import type { Api } from "./context.js";

export type BackendCaller = { kind: "backend"; tenantId: string; keyId: string };
export type PhoneCaller = { kind: "phone" } & TokenClaims;
export type Caller = { kind: "operator" } | BackendCaller | PhoneCaller;

/** Null without credentials, which is enough to read the schema and nothing else. */
export async function authenticate(api: Api, authorization: unknown): Promise<Caller | null> {
  if (authorization === undefined) return null;
  const credential = /^Bearer +(\S+) *$/i.exec(String(authorization))?.[1];
  if (!credential) throw credentialsMissing();
  const caller = await identify(api, credential);
  if (!caller) throw new ApiError("UNAUTHENTICATED", "The key or token is unknown or revoked.");
  return caller;
}

export function credentialsMissing(): ApiError {
  return new ApiError("UNAUTHENTICATED", 'Send "Authorization: Bearer <secret key or token>".');
}

async function identify(api: Api, credential: string): Promise<Caller | null> {
  if (credential.startsWith(OPERATOR_KEY_PREFIX)) {
    const matches = timingSafeEqual(hashOf(credential), hashOf(api.secrets.operatorKey));
    return matches ? { kind: "operator" } : null;
  }
  if (credential.startsWith(SECRET_KEY_PREFIX)) {
    const claimed = parseSecretKey(credential);
    if (!claimed) return null;
    const { tenantId, keyId } = claimed;
    const valid = await api.database.inTenant(tenantId, (tx) => isValidKey(tx, keyId, credential));
    return valid ? { kind: "backend", tenantId, keyId } : null;
  }
  const claims = await api.tokens.verify(credential, api.clock());
  return claims && { kind: "phone", ...claims };
}
