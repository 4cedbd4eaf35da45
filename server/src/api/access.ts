import type { GraphQLField, GraphQLFieldResolver, GraphQLSchema } from "graphql";
import { Extensions } from "type-graphql";
import { auditedAction } from "../audit/audit-log.js";
import { ApiError } from "../errors.js";
import { type Caller, credentialsMissing } from "./authenticate.js";
import type { RequestContext } from "./context.js";
import { permits, type Scope } from "./scopes.js";

export type Permission = Scope | "operator" | "operator key" | "phone" | "member" | "visitor";

const NEEDS: Record<Permission, string> = {
  SESSIONS: "the scope SESSIONS",
  READ: "the scope READ",
  REVIEW: "the scope REVIEW",
  ADMIN: "the scope ADMIN",
  operator: "the operator or their key",
  "operator key": "the operator key",
  phone: "a session token",
  member: "a member's sign-in",
  visitor: "the console's header",
};

/** Declares who may run an operation: a caller with any one of these. */
export function Allow(...permissions: Permission[]) {
  return Extensions({ allow: permissions });
}

/** Guards every operation. One that declares no caller stops the server from starting. */
export function enforceAccess(schema: GraphQLSchema): void {
  for (const root of [
    schema.getQueryType(),
    schema.getMutationType(),
    schema.getSubscriptionType(),
  ]) {
    for (const field of Object.values(root?.getFields() ?? {}))
      guard(field, root === schema.getMutationType());
  }
}

function guard(field: GraphQLField<unknown, RequestContext>, isMutation: boolean): void {
  const allowed = field.extensions.allow as Permission[] | undefined;
  if (!allowed) throw new Error(`The operation ${field.name} has no @Allow.`);
  const needs = allowed.map((permission) => NEEDS[permission]).join(" or ");
  field.description += ` Needs ${needs}.`;

  const entry = field.subscribe ? "subscribe" : "resolve";
  const run = field[entry] as GraphQLFieldResolver<unknown, RequestContext>;
  field[entry] = async (root, args, context, info) => {
    const { caller, api } = context;
    if (!caller) throw credentialsMissing();
    await api.rateLimits.count(caller);
    if (!allowed.some((permission) => holds(caller, permission))) {
      if (caller.kind === "visitor") throw new ApiError("UNAUTHENTICATED", "Sign in first.");
      throw new ApiError("FORBIDDEN", `${field.name} needs ${needs}.`);
    }
    const action = auditedAction({ field, isMutation, allowed }, caller, args);
    return run(root, args, action ? context.auditing(action) : context, info);
  };
}

function holds(caller: Caller, permission: Permission): boolean {
  switch (permission) {
    case "phone":
    case "member":
      return caller.kind === permission;
    case "visitor":
      return caller.kind === "visitor" || caller.kind === "member";
    case "operator key":
      return caller.kind === "operator";
    case "operator":
      return caller.kind === "operator" || (caller.kind === "member" && caller.isOperator);
    default:
      return "scopes" in caller && permits(caller.scopes, permission);
  }
}
