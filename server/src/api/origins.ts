import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";
import { readPolicy } from "../tenants/policy.js";
import type { Caller } from "./authenticate.js";

const REMEMBER_MS = 10_000;

/**
 * A preflight carries no credential, so it cannot be answered for a tenant. Every origin passes it,
 * and the call itself is checked here. No cookie is ever accepted across origins.
 */
export class Origins {
  readonly #services: Services;
  readonly #allowedUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(services: Services) {
    this.#services = services;
  }

  async require(caller: Caller | null, { origin, host }: IncomingHttpHeaders): Promise<void> {
    if (!caller || !origin || origin.replace(/^https?:\/\//, "") === host) return;
    if (caller.kind === "member" || caller.kind === "visitor") {
      const message = `The console was opened at ${origin}, but the request's Host is ${host}.`;
      throw new ApiError("ORIGIN_NOT_ALLOWED", message);
    }
    if (caller.kind !== "operator" && (await this.#allows(caller.tenantId, origin))) return;
    throw new ApiError(
      "ORIGIN_NOT_ALLOWED",
      `The origin ${origin} is not among the policy's allowedOrigins.`,
    );
  }

  async #allows(tenantId: string, origin: string): Promise<boolean> {
    const { database, clock } = this.#services;
    const key = `${tenantId} ${origin}`;
    if (clock() < (this.#allowedUntil.get(key) ?? 0)) return true;
    const allowed = (await database.inTenant(tenantId, readPolicy)).allowedOrigins.includes(origin);
    if (allowed) this.#allowedUntil.set(key, clock() + REMEMBER_MS);
    return allowed;
  }
}
