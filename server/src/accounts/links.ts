import { type EntityManager, LessThan } from "typeorm";
import { hashOf, newToken } from "../crypto/random-tokens.js";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";
import { AccountLinkRow, type LinkPurpose, MemberRow } from "./account.entity.js";

const LIFETIME_MS = 24 * 3_600_000;

/** The console's path for a one-time link. The token is in the fragment, which no log sees. */
export async function createLink(
  { dataSource: { manager }, clock }: Services,
  purpose: LinkPurpose,
  memberId: string | null,
): Promise<string> {
  const token = newToken();
  const expiresAt = new Date(clock() + LIFETIME_MS);
  await manager.delete(AccountLinkRow, { expiresAt: LessThan(new Date(clock())) });
  if (memberId) await manager.delete(AccountLinkRow, { memberId, purpose });
  await manager.insert(AccountLinkRow, { hash: hashOf(token), purpose, memberId, expiresAt });
  return `/${purpose}#${token}`;
}

/** Null once there is an operator. */
export async function createSetupLink(services: Services): Promise<string | null> {
  const done = await services.dataSource.manager.existsBy(MemberRow, { isOperator: true });
  return done ? null : createLink(services, "setup", null);
}

/** Uses a link up, if the transaction commits, and gives the member that it is for. */
export async function useLink(
  manager: EntityManager,
  { purpose, token, now }: { purpose: LinkPurpose; token: string; now: number },
): Promise<string | null> {
  const [[link]] = await manager.query(
    `DELETE FROM account_links WHERE (hash, purpose) = ($1, $2) AND expires_at > $3
     RETURNING member_id AS "memberId"`,
    [hashOf(token), purpose, new Date(now)],
  );
  if (!link) throw linkInvalid();
  return link.memberId;
}

export function linkInvalid(): ApiError {
  return new ApiError("LINK_INVALID", "This link has expired or was used already.");
}
