import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "@stillme/ml/core";
import DataLoader from "dataloader";
import type { ApiError } from "../errors.js";
import { MAX_PAGE_SIZE } from "../limits.js";
import type { Services } from "../services.js";
import type { TenantTransaction } from "./tenant-transaction.js";

const RETRY_MS = 500;

type Reader = Pick<Services, "database" | "logger">;
type Read<Key, Value> = (tx: TenantTransaction, keys: Key[]) => Promise<(Value | ApiError)[]>;

/**
 * How subscriptions read. Thousands may wake at once, so those of a tenant share a transaction, and
 * they wait out a database that is away. The result is null once `signal` has aborted.
 */
export function sharedRead<Key extends { tenantId: string }, Value>(read: Read<Key, Value>) {
  const loaders = new WeakMap<Reader, DataLoader<Key, Value | null>>();
  return async (reader: Reader, key: Key, signal: AbortSignal): Promise<Value | null> => {
    const loader = loaders.get(reader) ?? newLoader(reader, read);
    loaders.set(reader, loader);
    while (!signal.aborted) {
      const value = await loader.load(key);
      if (value !== null) return value;
      await sleep(RETRY_MS);
    }
    return null;
  };
}

function newLoader<Key extends { tenantId: string }, Value>(
  { database, logger }: Reader,
  read: Read<Key, Value>,
) {
  const loadAll = async (keys: readonly Key[]) => {
    const found = new Map<Key, Value | ApiError | undefined>();
    const tenants = [...groupBy(keys, ({ tenantId }) => tenantId)];
    await Promise.all(
      tenants.map(async ([tenantId, own]) => {
        try {
          const values = await database.inTenant(tenantId, (tx) => read(tx, own));
          for (const [index, key] of own.entries()) found.set(key, values[index]);
        } catch (err) {
          logger.warn({ err }, "subscriptions could not read, and will try again");
        }
      }),
    );
    return keys.map((key) => found.get(key) ?? null);
  };
  return new DataLoader<Key, Value | null>(loadAll, {
    cache: false,
    maxBatchSize: MAX_PAGE_SIZE,
    batchScheduleFn: setImmediate,
  });
}
