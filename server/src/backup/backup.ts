import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type EntityManager, MigrationExecutor } from "typeorm";
import type { Config } from "../config.js";
import { requireSameMasterKey } from "../database/preconditions.js";
import { readTables, type Table } from "../operations/catalog.js";
import { enterTenant, requireExistingDatabase, withStorage } from "../operations/storage.js";
import { type BackupSummary, count, encodeBackup, type Frame, type Rows } from "./format.js";

const FRAME_CHARACTERS = 2 * 1024 * 1024;
/** Rows differ in size by a factor of thousands, so each fetch is sized by the one before. */
const FIRST_FETCH = 8;
const MAX_FETCH = 2_000;

/** Writes every table as of one moment. On PostgreSQL, servers may go on meanwhile. */
export async function writeBackup(config: Config, output: Writable): Promise<BackupSummary> {
  requireExistingDatabase(config);
  return withStorage(config, async ({ dataSource, secrets }) => {
    await requireSameMasterKey(dataSource, secrets.fingerprint);
    return dataSource.transaction("REPEATABLE READ", async (manager) => {
      const summary = { createdAt: new Date().toISOString(), tenants: 0, rows: 0 };
      await pipeline(encodeBackup(readFrames(manager, summary), secrets), output);
      return summary;
    });
  });
}

async function* readFrames(manager: EntityManager, summary: BackupSummary): AsyncGenerator<Frame> {
  // Text that any server reads back to the same value, whatever this one's settings are.
  await manager.query(
    "SET LOCAL extra_float_digits = 3; SET LOCAL DateStyle = ISO; SET LOCAL bytea_output = hex",
  );
  const executor = new MigrationExecutor(manager.dataSource, manager.queryRunner);
  const migrations = (await executor.getExecutedMigrations()).map(({ name }) => name);
  yield { kind: "manifest", createdAt: summary.createdAt, migrations };

  const tables = await readTables(manager);
  const tenants: { id: string }[] = await manager.query("SELECT id FROM tenants ORDER BY id");
  for (const tenantId of [null, ...tenants.map(({ id }) => id)]) {
    if (tenantId) await enterTenant(manager, tenantId);
    for (const table of tables.filter(({ ofTenant }) => ofTenant === (tenantId !== null))) {
      for await (const frame of readRows(manager, table, tenantId)) {
        count(summary, frame);
        yield frame;
      }
    }
  }
}

async function* readRows(
  manager: EntityManager,
  table: Table,
  tenantId: string | null,
): AsyncGenerator<Rows> {
  const columns = table.columns.map(({ name }) => name);
  await manager.query(
    `DECLARE backup NO SCROLL CURSOR FOR
     SELECT to_json(ARRAY[${columns.map((name) => `"${name}"::text`)}])::text AS row
     FROM ${table.name} ${tenantId ? `WHERE tenant_id = '${tenantId}'` : ""}`,
  );
  for (let take = FIRST_FETCH; ; ) {
    const found: { row: string }[] = await manager.query(`FETCH ${take} FROM backup`);
    const rows = found.map(({ row }) => JSON.parse(row));
    if (rows.length > 0) yield { kind: "rows", table: table.name, tenantId, columns, rows };
    if (rows.length < take) break;
    const characters = found.reduce((sum, { row }) => sum + row.length, 0);
    take = Math.min(MAX_FETCH, 2 * take, Math.ceil((take * FRAME_CHARACTERS) / characters));
  }
  await manager.query("CLOSE backup");
}
