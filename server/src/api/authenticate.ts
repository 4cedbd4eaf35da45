import { timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { CONSOLE_HEADER, identifyInConsole } from "../accounts/console-caller.js";
import { OPERATOR_KEY_PREFIX } from "../crypto/master-key.js";
import { hashOf } from "../crypto/random-tokens.js";
import { ApiError } from "../errors.js";
import {
  findValidKey,
  parseSecretKey,
  SECRET_KEY_PREFIX,
} from "../secret-keys/secret-keys.service.js";
import type { TokenClaims } from "../sessions/session-tokens.js";
import type { Api } from "./context.js";
import type { Scope } from "./scopes.js";

export interface BackendCaller {
  kind: "backend";
  tenantId: string;
  keyId: string;
  name: string;
  scopes: Scope[];
}

export interface MemberCaller {
  kind: "member";
  memberId: string;
  email: string;
  isOperator: boolean;
  signInHash: Buffer;
  /** Null, with no scopes, unless the request names a tenant of theirs. */
  tenantId: string | null;
  scopes: Scope[];
}

export type PhoneCaller = { kind: "phone" } & TokenClaims;
export type Caller =
  { kind: "operator" } | { kind: "visitor" } | BackendCaller | MemberCaller | PhoneCaller;

/** A key or a member, at work in one tenant. */
export type Actor = (BackendCaller | MemberCaller) & { tenantId: string };

/** Null without credentials, which is enough to read the schema and nothing else. */
export async function authenticate(api: Api, headers: IncomingHttpHeaders): Promise<Caller | null> {
  const { authorization } = headers;
  // A proxy in front of the console may add credentials of its own.
  if (headers[CONSOLE_HEADER]) {
    requireMainListener(api);
    return identifyInConsole(api, headers);
  }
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

/** Before any lookup, so that the public can neither try keys nor spend a tenant's transactions. */
function requireMainListener({ listener }: Api): void {
  if (listener === "public")
    throw new ApiError("FORBIDDEN", "This address takes only session tokens.");
}

async function identify(api: Api, credential: string): Promise<Caller | null> {
  if (credential.startsWith(OPERATOR_KEY_PREFIX)) {
    requireMainListener(api);
    const matches = timingSafeEqual(hashOf(credential), hashOf(api.secrets.operatorKey));
    return matches ? { kind: "operator" } : null;
  }
  if (credential.startsWith(SECRET_KEY_PREFIX)) {
    requireMainListener(api);
    const claimed = parseSecretKey(credential);
    if (!claimed) return null;
    const { tenantId, id: keyId } = claimed;
    const key = await api.database.inTenant(tenantId, (tx) => findValidKey(tx, keyId, credential));
    return key && { kind: "backend", tenantId, keyId, name: key.name, scopes: key.scopes };
  }
  const claims = await api.tokens.verify(credential, api.clock());
  return claims && { kind: "phone", ...claims };
}
