import { defineEnum } from "./enums.js";

export type Scope = "SESSIONS" | "READ" | "REVIEW" | "ADMIN";

export const ScopeEnum = defineEnum<Scope>("Scope", "What a key or a member may do in a tenant.", {
  SESSIONS: "What an app's backend does: start, read, assess and end sessions, and save users.",
  READ: "List and read users, sessions, models and events.",
  REVIEW: "Lock and unlock sessions, and mark them as fraud or as the owner's.",
  ADMIN: "Everything, with the policy, keys, members, webhooks and erasure.",
});

export function permits(held: readonly Scope[], wanted: Scope): boolean {
  return held.includes("ADMIN") || held.includes(wanted);
}
