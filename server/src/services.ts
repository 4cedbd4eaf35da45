import type { DataSource } from "typeorm";
import type { Config } from "./config.js";
import { Keyring } from "./crypto/keyring.js";
import type { MasterSecrets } from "./crypto/master-key.js";
import { Database } from "./database/database.js";
import type { DataFolder } from "./database/embedded/data-folder.js";
import { migrate } from "./database/migrate.js";
import { relayNotifications } from "./database/notifications.js";
import {
  checkServer,
  chooseTenantRole,
  requireMigrated,
  requireRowSecurity,
  requireSameMasterKey,
} from "./database/preconditions.js";
import { Wakeups } from "./database/wakeups.js";
import { JobQueue } from "./jobs/job-queue.js";
import type { Logger } from "./logger.js";
import { Metrics } from "./operations/metrics.js";
import { openStorage } from "./operations/storage.js";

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
  metrics: Metrics;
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
  const { logger, secrets, dataSource, dataFolder, onClose, close } = await openStorage(config);
  for (const name of config.unknownSettings) logger.warn(`${name} is not a setting of Stillme.`);

  try {
    if (url) await checkServer(dataSource, logger);
    const migrating = options.migrate || !url;
    const appliedMigrations = migrating ? await migrate(dataSource) : [];
    await requireMigrated(dataSource);
    await requireRowSecurity(dataSource);
    await requireSameMasterKey(dataSource, secrets.fingerprint);
    const tenantRole = await chooseTenantRole(dataSource);

    const jobs = await JobQueue.open(dataSource, logger, migrating);
    onClose(() => jobs.close());
    const wakeups = new Wakeups();
    if (url) onClose(relayNotifications(url, wakeups, logger));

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
      metrics: new Metrics(),
      dataFolder,
      appliedMigrations,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
