import type { GraphQLField, GraphQLFieldResolver, GraphQLSchema } from "graphql";
import { Extensions } from "type-graphql";
import { ApiError } from "../errors.js";
import { type Caller, credentialsMissing } from "./authenticate.js";
import type { RequestContext } from "./context.js";

const CREDENTIALS: Record<Caller["kind"], string> = {
  operator: "the operator key",
  backend: "a secret key",
  phone: "a session token",
};

/** Declares the one kind of caller that may run an operation. */
export function Allow(kind: Caller["kind"]) {
  return Extensions({ allow: kind });
}

/** Guards every operation. One that declares no caller stops the server from starting. */
export function enforceAccess(schema: GraphQLSchema): void {
  for (const root of [
    schema.getQueryType(),
    schema.getMutationType(),
    schema.getSubscriptionType(),
  ]) {
    for (const field of Object.values(root?.getFields() ?? {})) guard(field);
  }
}

function guard(field: GraphQLField<unknown, RequestContext>): void {
  const allowed = field.extensions.allow as Caller["kind"] | undefined;
  if (!allowed) throw new Error(`The operation ${field.name} has no @Allow.`);
  field.description += ` Needs ${CREDENTIALS[allowed]}.`;

  const entry = field.subscribe ? "subscribe" : "resolve";
  const run = field[entry] as GraphQLFieldResolver<unknown, RequestContext>;
  field[entry] = async (root, args, context, info) => {
    const { caller, api } = context;
    if (!caller) throw credentialsMissing();
    await api.rateLimits.count(caller);
    if (caller.kind !== allowed) {
      throw new ApiError("FORBIDDEN", `${field.name} needs ${CREDENTIALS[allowed]}.`);
    }
    return run(root, args, context, info);
  };
}
