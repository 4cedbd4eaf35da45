import type { IncomingHttpHeaders } from "node:http";
import { parseCookie, stringifySetCookie } from "cookie";
import { LessThan } from "typeorm";
import type { RequestContext } from "../api/context.js";
import { hashOf, newToken } from "../crypto/random-tokens.js";
import { ApiError } from "../errors.js";
import { type MemberRow, SignInRow } from "./account.entity.js";

const COOKIE = "stillme_console";
const LIFETIME_SECONDS = 12 * 3_600;

export function signInHashOf({ cookie }: IncomingHttpHeaders): Buffer | null {
  const token = parseCookie(cookie ?? "")[COOKIE];
  return token ? hashOf(token) : null;
}

export async function signIn(context: RequestContext, member: MemberRow): Promise<MemberRow> {
  const { dataSource, clock, logger } = context.api;
  const token = newToken();
  const expiresAt = new Date(clock() + LIFETIME_SECONDS * 1000);
  setCookie(context, token, LIFETIME_SECONDS);
  await dataSource.manager.delete(SignInRow, { expiresAt: LessThan(new Date(clock())) });
  await dataSource.manager.insert(SignInRow, {
    hash: hashOf(token),
    memberId: member.id,
    expiresAt,
  });
  logger.info({ memberId: member.id }, "a member signed in");
  return member;
}

export async function signOut(context: RequestContext): Promise<void> {
  await context.api.dataSource.manager.delete(SignInRow, { hash: context.member.signInHash });
  setCookie(context, "", 0);
}

function setCookie({ reply }: RequestContext, value: string, maxAge: number): void {
  if (!reply) throw new ApiError("BAD_REQUEST", "Signing in and out needs HTTP, not a socket.");
  // The page's origin tells of TLS also where a proxy ends it.
  const secure = reply.request.headers.origin?.startsWith("https:");
  const attributes = { maxAge, secure, httpOnly: true, sameSite: "strict", path: "/" } as const;
  reply.header("set-cookie", stringifySetCookie({ name: COOKIE, value, ...attributes }));
}
