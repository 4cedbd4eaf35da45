import type { IncomingHttpHeaders } from "node:http";
import { MoreThan } from "typeorm";
import { validate as isUuid } from "uuid";
import type { Caller, MemberCaller } from "../api/authenticate.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { findRole, SCOPES_OF } from "../members/roles.js";
import type { Services } from "../services.js";
import { SignInRow } from "./account.entity.js";
import { signInHashOf } from "./sign-ins.js";

/**
 * The cookie counts only beside this header, which no form can send and no preflight allows. A
 * socket has no preflight, so the origin is checked too.
 */
export const CONSOLE_HEADER = "x-stillme-console";
export const TENANT_HEADER = "x-stillme-tenant";

export async function identifyInConsole(
  { dataSource, database, clock }: Services,
  headers: IncomingHttpHeaders,
): Promise<Caller> {
  const signInHash = signInHashOf(headers);
  if (!signInHash) return { kind: "visitor" };
  const [member]: Pick<MemberCaller, "memberId" | "email" | "isOperator">[] =
    await dataSource.query(
      `SELECT m.id AS "memberId", email, is_operator AS "isOperator"
       FROM sign_ins JOIN members m ON m.id = member_id WHERE hash = $1 AND expires_at > $2`,
      [signInHash, new Date(clock())],
    );
  if (!member) return { kind: "visitor" };

  const tenantId = String(headers[TENANT_HEADER]);
  const role =
    isUuid(tenantId) && (await database.inTenant(tenantId, (tx) => findRole(tx, member)));
  const standing = role ? { tenantId, scopes: SCOPES_OF[role] } : { tenantId: null, scopes: [] };
  return { kind: "member", ...member, signInHash, ...standing };
}

export async function isSignedInTo(tx: TenantTransaction, member: MemberCaller): Promise<boolean> {
  const where = { hash: member.signInHash, expiresAt: MoreThan(tx.now) };
  const signedIn = await tx.asLogin(() => tx.manager.existsBy(SignInRow, where));
  return signedIn && (await findRole(tx, member)) !== null;
}
