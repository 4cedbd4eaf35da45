import DataLoader from "dataloader";
import type { FastifyReply } from "fastify";
import { type FindOptionsWhere, In } from "typeorm";
import { type AuditedAction, recorderOf } from "../audit/audit-log.js";
import type { TenantRecord, TenantTransaction } from "../database/tenant-transaction.js";
import type { Demo } from "../demo/demo.js";
import { BatchWriter } from "../ingest/batch-writer.js";
import { JOB_STATEMENT_MS } from "../limits.js";
import { traceToRequest } from "../logger.js";
import type { Services } from "../services.js";
import { SessionTokens } from "../sessions/session-tokens.js";
import type { Actor, Caller, MemberCaller, PhoneCaller } from "./authenticate.js";
import { Capacity } from "./capacity.js";
import { Origins } from "./origins.js";
import { RateLimits } from "./rate-limits.js";

/** The services, with what only an API process has. */
export interface Api extends Services {
  listener: "main" | "public";
  tokens: SessionTokens;
  batches: BatchWriter;
  rateLimits: RateLimits;
  origins: Origins;
  capacity: Capacity;
  lanOrigins: string[];
  demo?: Demo;
}

export function createApi(services: Services): Api {
  return {
    ...services,
    listener: "main",
    lanOrigins: [],
    tokens: new SessionTokens(services.secrets.tokenSecret),
    origins: new Origins(services),
    capacity: new Capacity(),
    batches: new BatchWriter(services),
    rateLimits: new RateLimits(services.config.rateLimits),
  };
}

type Loader = DataLoader<string, unknown>;
type FindAll<Found> = (tx: TenantTransaction, ids: string[]) => Promise<Found[]>;

/** What a resolver gets. Its `@Allow` has been checked, so the caller is of the kind it asks for. */
export class RequestContext {
  // Not private names: Apollo hands resolvers a copy of this object.
  private readonly loaders = new Map<unknown, Loader>();

  constructor(
    readonly api: Api,
    readonly caller: Caller | null,
    /** Absent on a socket. */
    readonly reply?: FastifyReply,
    private readonly record?: ReturnType<typeof recorderOf>,
  ) {}

  get actor(): Actor {
    const { caller } = this;
    if (caller && "scopes" in caller && caller.tenantId) return caller as Actor;
    throw new Error("This resolver must allow only scopes.");
  }

  get member(): MemberCaller {
    if (this.caller?.kind !== "member") throw new Error("This resolver must allow only members.");
    return this.caller;
  }

  get phone(): PhoneCaller {
    if (this.caller?.kind !== "phone") throw new Error("This resolver must allow only phones.");
    return this.caller;
  }

  /** The same, for one operation whose transaction also writes its audit entry. */
  auditing(action: AuditedAction): RequestContext {
    return new RequestContext(this.api, this.caller, this.reply, recorderOf(action));
  }

  /** The same, for an operation that may delete the models of a whole tenant. */
  withJobTimeout(): RequestContext {
    const database = this.api.database.withTimeout(JOB_STATEMENT_MS);
    return new RequestContext({ ...this.api, database }, this.caller, this.reply, this.record);
  }

  /** Only the operator's resolvers name a tenant. */
  inTenant<Result>(
    work: (tx: TenantTransaction) => Promise<Result>,
    tenantId = this.actor.tenantId,
  ): Promise<Result> {
    const { api, caller, record } = this;
    const keyId = caller?.kind === "backend" ? caller.keyId : undefined;
    return api.database
      .inTenant(tenantId, (tx) => (record ? record(tx, work) : work(tx)), keyId)
      .catch((error) => this.rethrow(error));
  }

  /** Passes an error on, to be logged with this request's id. */
  rethrow(error: unknown): never {
    if (this.reply) traceToRequest(error, this.reply.request.id);
    throw error;
  }

  /** Loads a row that another refers to, in one query with all that are asked for at once. */
  load<Row extends TenantRecord>(entity: new () => Row, id: string | null): Promise<Row | null> {
    const findAll: FindAll<Row> = (tx, ids) =>
      tx.manager.findBy(entity, { id: In(ids) } as FindOptionsWhere<Row>);
    return this.loadWith(findAll, id, entity);
  }

  /** The same through a function. Calls with the same `kind` are joined. */
  async loadWith<Found extends { id: string }>(
    findAll: FindAll<Found>,
    id: string | null,
    kind: unknown = findAll,
  ): Promise<Found | null> {
    if (id === null) return null;
    let loader = this.loaders.get(kind);
    if (!loader) {
      const inOrder = async (ids: readonly string[]) => {
        const found = await this.inTenant((tx) => findAll(tx, [...new Set(ids)]));
        const byId = new Map(found.map((each) => [each.id, each]));
        return ids.map((each) => byId.get(each));
      };
      // No cache: a context outlives a mutation, and lasts as long as a subscription.
      loader = new DataLoader(inOrder, { cache: false });
      this.loaders.set(kind, loader);
    }
    return ((await loader.load(id)) as Found | undefined) ?? null;
  }
}
