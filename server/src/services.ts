import type { DataSource } from "typeorm";
import type { Config } from "./config.js";
import { Keyring } from "./crypto/keyring.js";
import {
  createMasterKeyIfNew,
  type MasterSecrets,
  readMasterSecrets,
} from "./crypto/master-key.js";
import { connect } from "./database/data-source.js";
import { Database } from "./database/database.js";
import { DataFolder } from "./database/embedded/data-folder.js";
import { startEmbeddedServer } from "./database/embedded/embedded-server.js";
import { migrate } from "./database/migrate.js";
import { relayNotifications } from "./database/notifications.js";
import {
  chooseTenantRole,
  requireMigrated,
  requireRowSecurity,
  requireSameMasterKey,
} from "./database/preconditions.js";
import { Wakeups } from "./database/wakeups.js";
import { JobQueue } from "./jobs/job-queue.js";
import { createLogger, type Logger } from "./logger.js";

/** What the API, the worker and the commands all stand on. */
export interface Services {
  config: Config;
  logger: Logger;
  clock: () => number;
  secrets: MasterSecrets;
  keyring: Keyring;
  /** For the tables that belong to no tenant. */
  dataSource: DataSource;
  database: Database;
  jobs: JobQueue;
  wakeups: Wakeups;
  /** Null on a PostgreSQL server. */
  dataFolder: DataFolder | null;
  appliedMigrations: string[];
  close(): Promise<void>;
}

export interface ServiceOptions {
  /** Apply pending migrations. The embedded database always does. */
  migrate?: boolean;
  clock?: () => number;
}

export async function openServices(
  config: Config,
  options: ServiceOptions = {},
): Promise<Services> {
  const { databaseUrl: url } = config;
  const { clock = Date.now } = options;
  const logger = createLogger(config.logLevel);
  const closers: (() => Promise<void>)[] = [];
  const close = async () => {
    for (let closer = closers.pop(); closer; closer = closers.pop()) await closer();
  };

  try {
    const folder = new DataFolder(config.dataFolder);
    if (!url) {
      closers.push(await folder.lock());
      await createMasterKeyIfNew(config, folder);
    }
    const secrets = await readMasterSecrets(config);
    const target = url ? { url } : await startEmbeddedServer(folder.database);
    if ("close" in target) closers.push(target.close);
    const dataSource = await connect(target, logger);
    closers.push(() => dataSource.destroy());

    const migrating = options.migrate || !url;
    const appliedMigrations = migrating ? await migrate(dataSource) : [];
    await requireMigrated(dataSource);
    await requireRowSecurity(dataSource);
    await requireSameMasterKey(dataSource, secrets.fingerprint);
    const tenantRole = await chooseTenantRole(dataSource);

    const jobs = await JobQueue.open(dataSource, logger, migrating);
    closers.push(() => jobs.close());
    const wakeups = new Wakeups();
    if (url) closers.push(relayNotifications(url, wakeups, logger));

    return {
      config,
      logger,
      clock,
      secrets,
      keyring: new Keyring(secrets.wrapping),
      dataSource,
      database: new Database({ dataSource, tenantRole, jobs, wakeups, embedded: !url, clock }),
      jobs,
      wakeups,
      dataFolder: url ? null : folder,
      appliedMigrations,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
