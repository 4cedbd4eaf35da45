import { timingSafeEqual } from "node:crypto";
import { MoreThan } from "typeorm";
import { v7 as newId } from "uuid";
import { MemberRow } from "../accounts/account.entity.js";
import { insertMember, proveIdentity } from "../accounts/accounts.service.js";
import type { ProofArgs } from "../accounts/accounts.types.js";
import { linkInvalid } from "../accounts/links.js";
import { hashPassword, newPassword } from "../accounts/passwords.js";
import { parseInput } from "../api/inputs.js";
import { addAuditEntry } from "../audit/audit-log.js";
import { addressOf, hashOf, newTokenFor } from "../crypto/random-tokens.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";
import { TenantRow } from "../tenants/tenant.entity.js";
import { InvitationRow, MembershipRow, type Role } from "./member.entity.js";
import { listMembers } from "./members.service.js";
import type { InvitationOffer } from "./members.types.js";

const LIFETIME_MS = 7 * 24 * 3_600_000;

/** Gives the console's path for the link. It replaces an earlier one to the same address. */
export async function invite(tx: TenantTransaction, email: string, role: Role): Promise<string> {
  if ((await listMembers(tx)).some((member) => member.email === email))
    throw new ApiError("MEMBER_EXISTS", "This person is a member already.", { field: "email" });
  const address = { tenantId: tx.tenantId, id: newId() };
  const token = newTokenFor(address);
  const expiresAt = new Date(tx.now.getTime() + LIFETIME_MS);
  const invitation = { ...address, email, role, hash: hashOf(token), expiresAt };
  await tx.manager.upsert(InvitationRow, invitation, ["tenantId", "email"]);
  return `/invitation#${token}`;
}

export function listInvitations({ manager, now }: TenantTransaction): Promise<InvitationRow[]> {
  return manager.find(InvitationRow, { where: { expiresAt: MoreThan(now) }, order: { id: "ASC" } });
}

export async function readOffer(services: Services, token: string): Promise<InvitationOffer> {
  const address = addressOf(token);
  const invitation =
    address &&
    (await services.database.inTenant(address.tenantId, ({ manager, now }) =>
      manager.findOneBy(InvitationRow, { id: address.id, expiresAt: MoreThan(now) }),
    ));
  if (!invitation || !timingSafeEqual(invitation.hash, hashOf(token))) throw linkInvalid();
  const { manager } = services.dataSource;
  return {
    ...invitation,
    tenantName: (await manager.findOneByOrFail(TenantRow, { id: invitation.tenantId })).name,
    hasAccount: await manager.existsBy(MemberRow, { email: invitation.email }),
  };
}

/** A link never opens an existing account, or whoever invites an address would own it. */
export async function acceptInvitation(services: Services, token: string, proof: ProofArgs) {
  const { id, tenantId, email, role, hasAccount } = await readOffer(services, token);
  const account = hasAccount
    ? await proveIdentity(services, { ...proof, email })
    : await hashPassword(parseInput(newPassword, proof.password, "password"));
  return services.database.inTenant(tenantId, async (tx) => {
    const { manager, now: createdAt } = tx;
    if (!(await manager.delete(InvitationRow, { id })).affected) throw linkInvalid();
    const member = Buffer.isBuffer(account)
      ? await tx.asLogin(() =>
          insertMember(manager, { email, passwordHash: account, isOperator: false, createdAt }),
        )
      : account;
    await manager.insert(MembershipRow, { tenantId, memberId: member.id, role, createdAt });
    const who = { actorKind: "MEMBER", actorId: member.id, actorName: email } as const;
    await addAuditEntry(tx, { ...who, action: "acceptInvitation", details: { role } });
    return member;
  });
}
