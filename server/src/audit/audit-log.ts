import type { GraphQLField } from "graphql";
import { Extensions } from "type-graphql";
import { v7 as newId } from "uuid";
import type { Permission } from "../api/access.js";
import type { Caller } from "../api/authenticate.js";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { UserRow } from "../users/user.entity.js";
import { AuditEntryRow } from "./audit.entity.js";

const SUBJECT_KEYS = ["userId", "deviceId", "sessionId"] as const;

export type Who = Pick<AuditEntryRow, "actorKind" | "actorId" | "actorName">;
type Subject = Partial<Pick<AuditEntryRow, (typeof SUBJECT_KEYS)[number]>>;

export interface AuditedAction extends Who {
  action: string;
  details: object | null;
  /** The tenant's own id for the user that it names, which is stored as ours. */
  user?: string;
}

export const OPERATOR: Who = { actorKind: "OPERATOR", actorId: null, actorName: "operator key" };

/**
 * Names the arguments that an operation's audit entry keeps. None is kept by default, since one may
 * be a secret or the tenant's own id for a user.
 */
export function Audit(...argumentNames: string[]) {
  return Extensions({ audit: argumentNames });
}

/** Every mutation of a member or the operator is audited, and a key's unless it is an app's daily work. */
export function auditedAction(
  operation: { field: GraphQLField<unknown, never>; isMutation: boolean; allowed: Permission[] },
  caller: Caller,
  args: Record<string, unknown>,
): AuditedAction | null {
  const { field, isMutation, allowed } = operation;
  const kept = field.extensions.audit as string[] | undefined;
  const routine = caller.kind === "backend" && allowed.includes("SESSIONS");
  const who = isMutation && !routine && whoIs(caller);
  if (!who) return null;
  const details = kept?.length ? Object.fromEntries(kept.map((name) => [name, args[name]])) : null;
  const { user } = (args.input ?? args) as { user?: string };
  return { ...who, action: field.name, details, user };
}

/** Makes `work` record the action in the first of its transactions that changes something. */
export function recorderOf({ user, ...action }: AuditedAction) {
  const id = newId();
  return async <Result>(
    tx: TenantTransaction,
    work: (tx: TenantTransaction) => Promise<Result>,
  ): Promise<Result> => {
    const subject: Subject = {};
    const result = await work({
      ...tx,
      emit(event) {
        for (const key of SUBJECT_KEYS) subject[key] ??= event[key];
        tx.emit(event);
      },
    });
    const wrote = await tx.query("SELECT WHERE pg_current_xact_id_if_assigned() IS NOT NULL");
    if (wrote.length === 0) return result;
    if (user) subject.userId ??= (await tx.manager.findOneBy(UserRow, { externalId: user }))?.id;
    await addAuditEntry(tx, { ...action, ...subject, id });
    return result;
  };
}

export async function addAuditEntry(
  tx: TenantTransaction,
  entry: Who & Subject & Pick<AuditEntryRow, "action" | "details"> & { id?: string },
): Promise<void> {
  await tx.manager
    .createQueryBuilder()
    .insert()
    .into(AuditEntryRow)
    .values({ id: newId(), ...entry, tenantId: tx.tenantId, occurredAt: tx.now })
    .orIgnore()
    .execute();
}

export function whoIs(caller: Caller | null): Who | null {
  if (caller?.kind === "member")
    return { actorKind: "MEMBER", actorId: caller.memberId, actorName: caller.email };
  if (caller?.kind === "backend")
    return { actorKind: "KEY", actorId: caller.keyId, actorName: caller.name };
  return caller?.kind === "operator" ? OPERATOR : null;
}
