import { existsSync } from "node:fs";
import { TENANT_SETTING } from "@stillme/migrations";
import type { DataSource, EntityManager } from "typeorm";
import type { Config } from "../config.js";
import {
  createMasterKeyIfNew,
  type MasterSecrets,
  readMasterSecrets,
} from "../crypto/master-key.js";
import { connect } from "../database/data-source.js";
import { DataFolder } from "../database/embedded/data-folder.js";
import { startEmbeddedServer } from "../database/embedded/embedded-server.js";
import { createLogger, type Logger } from "../logger.js";

/** A connection and the master key, with nothing checked or started. */
export interface Storage {
  logger: Logger;
  secrets: MasterSecrets;
  dataSource: DataSource;
  /** Null on a PostgreSQL server. */
  dataFolder: DataFolder | null;
  /** Adds a step to `close`, which takes the last one first. */
  onClose(step: () => Promise<void>): void;
  close(): Promise<void>;
}

export async function openStorage(config: Config): Promise<Storage> {
  const { databaseUrl: url } = config;
  const logger = createLogger(config.logLevel);
  const steps: (() => Promise<void>)[] = [];
  const onClose = (step: () => Promise<void>) => void steps.push(step);
  const close = async () => {
    for (let step = steps.pop(); step; step = steps.pop()) await step();
  };

  try {
    const folder = new DataFolder(config.dataFolder);
    if (!url) {
      onClose(await folder.lock());
      await createMasterKeyIfNew(config, folder);
    }
    const secrets = await readMasterSecrets(config);
    const target = url ? { url } : await startEmbeddedServer(folder.database);
    if ("close" in target) onClose(target.close);
    const dataSource = await connect(target, logger);
    onClose(() => dataSource.destroy());
    return { logger, secrets, dataSource, dataFolder: url ? null : folder, onClose, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export async function withStorage<Result>(
  config: Config,
  work: (storage: Storage) => Promise<Result>,
): Promise<Result> {
  const storage = await openStorage(config);
  return work(storage).finally(storage.close);
}

/** For a command that must not make a new, empty database out of a mistyped folder. */
export function requireExistingDatabase({ databaseUrl, dataFolder }: Config): void {
  if (databaseUrl || existsSync(new DataFolder(dataFolder).database)) return;
  throw new Error(`There is no database in ${dataFolder}. Pass --data, or set DATABASE_URL.`);
}

/** Refuses while a server or worker runs, and holds off those that start until the commit. */
export async function requireAlone(manager: EntityManager): Promise<void> {
  await manager.query("LOCK installation");
  // Our own name finds a process that is still starting, and one that DATABASE_URL has renamed.
  const others = await manager.query(
    `SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
       AND application_name IN ('stillme-listener', current_setting('application_name'))`,
  );
  if (others.length > 0) {
    throw new Error(
      `Stop Stillme's processes on this database first. Their connections: ${others.length}.`,
    );
  }
}

/** Shows the transaction one tenant's rows. A superuser sees all, so queries name the tenant too. */
export async function enterTenant(manager: EntityManager, tenantId: string): Promise<void> {
  await manager.query("SELECT set_config($1, $2, true)", [TENANT_SETTING, tenantId]);
}
