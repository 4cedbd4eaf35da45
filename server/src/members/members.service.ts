import { MEMBER_SETTING } from "@stillme/migrations";
import { memberNotFound } from "../accounts/accounts.service.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { MembershipRow, type Role } from "./member.entity.js";
import type { Member } from "./members.types.js";

export function listMembers(tx: TenantTransaction): Promise<Member[]> {
  return tx.asLogin(() =>
    tx.query<Member>(
      `SELECT id, email, is_operator AS "isOperator", last_totp_step IS NOT NULL AS "hasSecondFactor",
         CASE WHEN is_operator THEN 'ADMIN' ELSE role END AS role
       FROM members LEFT JOIN memberships ON member_id = id AND tenant_id = $1
       WHERE is_operator OR role IS NOT NULL ORDER BY email`,
      [tx.tenantId],
    ),
  );
}

export async function changeRole(tx: TenantTransaction, email: string, role: Role) {
  const member = await requireMember(tx, email);
  await tx.manager.update(MembershipRow, { memberId: member.id }, { role });
  return { ...member, role };
}

export async function removeMember(tx: TenantTransaction, email: string): Promise<Member> {
  const member = await requireMember(tx, email);
  await tx.manager.delete(MembershipRow, { memberId: member.id });
  await deleteIfOfNoTenant(tx, member.id);
  return member;
}

/** The operator has no membership to change, so no tenant is ever left without an admin. */
async function requireMember(tx: TenantTransaction, email: string): Promise<Member> {
  const member = (await listMembers(tx)).find((each) => each.email === email);
  if (!member || member.isOperator) throw memberNotFound();
  return member;
}

/** An account that can open nothing would only keep an address and a password. */
export function deleteIfOfNoTenant(tx: TenantTransaction, memberId: string): Promise<void> {
  return tx.asLogin(async () => {
    await tx.query("SELECT set_config($1, $2, true)", [MEMBER_SETTING, memberId]);
    await tx.query(
      `DELETE FROM members WHERE id = $1 AND NOT is_operator
         AND NOT EXISTS (SELECT FROM memberships WHERE member_id = $1)`,
      [memberId],
    );
  });
}
