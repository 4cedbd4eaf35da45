import { TENANT_ROLE } from "@stillme/migrations";
import { type DataSource, MigrationExecutor } from "typeorm";
import type { Logger } from "../logger.js";

/** The only tables that belong to no tenant. */
const GLOBAL_TABLES = [
  "migrations",
  "installation",
  "tenants",
  "members",
  "sign_ins",
  "account_links",
  "sign_in_attempts",
  "workers",
];

/** Checks what a PostgreSQL server's own settings can break. */
export async function checkServer(dataSource: DataSource, logger: Logger): Promise<void> {
  const [{ encoding, durable }] = await dataSource.query(
    `SELECT current_setting('server_encoding') AS encoding,
       'off' NOT IN (current_setting('fsync'), current_setting('synchronous_commit')) AS durable`,
  );
  if (encoding !== "UTF8") {
    throw new Error(`The database's encoding is ${encoding}. Create it with ENCODING 'UTF8'.`);
  }
  if (!durable) {
    logger.warn("fsync or synchronous_commit is off, so a crash can lose acknowledged batches.");
  }
}

export async function requireMigrated(dataSource: DataSource): Promise<void> {
  const applied = await new MigrationExecutor(dataSource).getExecutedMigrations();
  const known = dataSource.migrations.map(({ name }) => name);
  if (applied.some(({ name }) => !known.includes(name))) {
    throw new Error("The database was migrated by a newer Stillme. Run that version.");
  }
  if (applied.length < known.length) {
    throw new Error("The database has pending migrations. Run `stillme migrate` first.");
  }
}

export async function requireRowSecurity(dataSource: DataSource): Promise<void> {
  const unprotected: { name: string }[] = await dataSource.query(
    `SELECT relname AS name FROM pg_class c
     WHERE relkind IN ('r', 'p') AND relnamespace = to_regnamespace(quote_ident(current_schema()))
       AND relname <> ALL($1)
       AND NOT (relrowsecurity AND relforcerowsecurity
         AND EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid)
         AND EXISTS (
           SELECT FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
           WHERE indrelid = c.oid AND indisprimary AND attname = 'tenant_id'))`,
    [GLOBAL_TABLES],
  );
  if (unprotected.length > 0) {
    throw new Error(
      `These tables lack forced row-level security or a key that starts with tenant_id: ` +
        `${unprotected.map(({ name }) => name).join(", ")}. Stillme needs a database of its own.`,
    );
  }
}

/** The role for tenants' work: the login itself, unless that could bypass row-level security. */
export async function chooseTenantRole(dataSource: DataSource): Promise<string> {
  const [{ bypasses, hasSafeRole }] = await dataSource.query(
    `SELECT rolsuper OR rolbypassrls AS bypasses,
       EXISTS (SELECT FROM pg_roles WHERE rolname = $1 AND NOT rolsuper AND NOT rolbypassrls
         AND has_table_privilege(oid, 'sessions', 'SELECT')) AS "hasSafeRole"
     FROM pg_roles WHERE rolname = current_user`,
    [TENANT_ROLE],
  );
  if (!bypasses) return "NONE";
  if (hasSafeRole) return TENANT_ROLE;
  throw new Error(
    "The database login bypasses row-level security. Connect as the plain role that owns the tables.",
  );
}

/** The first start records the master key's fingerprint, and later ones must match it. */
export async function requireSameMasterKey(
  dataSource: DataSource,
  fingerprint: Buffer,
): Promise<void> {
  await dataSource.query(
    "INSERT INTO installation (master_key_fingerprint) VALUES ($1) ON CONFLICT DO NOTHING",
    [fingerprint],
  );
  const [{ stored }] = await dataSource.query(
    "SELECT master_key_fingerprint AS stored FROM installation",
  );
  if (!fingerprint.equals(stored)) {
    throw new Error(
      "The master key is not the one that this database has. " +
        "If `stillme rotate-master-key` was cut off, run it again.",
    );
  }
}
