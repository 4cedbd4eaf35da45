import DataLoader from "dataloader";
import { type FindOptionsWhere, In } from "typeorm";
import type { TenantRecord, TenantTransaction } from "../database/tenant-transaction.js";
import { BatchWriter } from "../ingest/batch-writer.js";
import type { Services } from "../services.js";
import { SessionTokens } from "../sessions/session-tokens.js";
import type { BackendCaller, Caller, PhoneCaller } from "./authenticate.js";
import { Origins } from "./origins.js";
import { RateLimits } from "./rate-limits.js";

/** The services, with what only an API process has. */
export interface Api extends Services {
  tokens: SessionTokens;
  batches: BatchWriter;
  rateLimits: RateLimits;
  origins: Origins;
}

export function createApi(services: Services): Api {
  return {
    ...services,
    tokens: new SessionTokens(services.secrets.tokenSecret),
    origins: new Origins(services),
    batches: new BatchWriter(services),
    rateLimits: new RateLimits(services.config.rateLimits),
  };
}

type Loader = DataLoader<string, TenantRecord | undefined>;

/** What a resolver gets. Its `@Allow` has been checked, so the caller is of the kind it asks for. */
export class RequestContext {
  // Not private names: Apollo hands resolvers a copy of this object.
  private readonly loaders = new Map<unknown, Loader>();

  constructor(
    readonly api: Api,
    readonly caller: Caller | null,
  ) {}

  get backend(): BackendCaller {
    if (this.caller?.kind !== "backend") throw new Error("This resolver must allow only backends.");
    return this.caller;
  }

  get phone(): PhoneCaller {
    if (this.caller?.kind !== "phone") throw new Error("This resolver must allow only phones.");
    return this.caller;
  }

  inTenant<Result>(work: (tx: TenantTransaction) => Promise<Result>): Promise<Result> {
    const { tenantId, keyId } = this.backend;
    return this.api.database.inTenant(tenantId, work, keyId);
  }

  /** Loads a row that another refers to, in one query with all that are asked for at once. */
  async load<Row extends TenantRecord>(
    entity: new () => Row,
    id: string | null,
  ): Promise<Row | null> {
    if (id === null) return null;
    let loader = this.loaders.get(entity);
    if (!loader) {
      // No cache: a context outlives a mutation, and lasts as long as a subscription.
      loader = new DataLoader((ids) => this.findAll(entity, ids), { cache: false });
      this.loaders.set(entity, loader);
    }
    return ((await loader.load(id)) as Row | undefined) ?? null;
  }

  private async findAll<Row extends TenantRecord>(entity: new () => Row, ids: readonly string[]) {
    const where = { id: In([...new Set(ids)]) } as FindOptionsWhere<Row>;
    const rows = await this.inTenant((tx) => tx.manager.findBy(entity, where));
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  }
}
