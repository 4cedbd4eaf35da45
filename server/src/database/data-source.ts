import { MIGRATIONS } from "@stillme/migrations";
import { DataSource, DefaultNamingStrategy } from "typeorm";
import type { Logger } from "../logger.js";
import { ENTITIES } from "./entities.js";

const POOL_SIZE = 10;
export const CONNECTIONS_PER_TENANT = 6;
/** So that a query to a server that has vanished fails, and frees its connection. */
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
/** Also what ends the wait of a direct query made beside a transaction on the one connection. */
const CONNECTION_WAIT_MS = 30_000;

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string): string {
    return property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  }
}

export async function connect(
  target: { url: string } | { socketFolder: string },
  logger: Logger,
): Promise<DataSource> {
  // PGlite is a single session: two connections would mix their queries and get wrong results.
  const connection =
    "url" in target
      ? { url: target.url, poolSize: POOL_SIZE, extra: KEEP_ALIVE }
      : {
          host: target.socketFolder,
          port: 5432,
          username: "postgres",
          database: "postgres",
          ssl: false,
          poolSize: 1,
          extra: { idleTimeoutMillis: 0 },
        };
  const dataSource = new DataSource({
    type: "postgres",
    ...connection,
    applicationName: "stillme",
    connectTimeoutMS: CONNECTION_WAIT_MS,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
    poolErrorHandler: (err) => logger.warn({ err }, "a database connection broke"),
  });
  return dataSource.initialize().catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`Cannot connect to the database: ${cause.message || cause.code}`, { cause });
  });
}
