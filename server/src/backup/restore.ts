import type { Readable } from "node:stream";
import { type EntityManager, MigrationExecutor } from "typeorm";
import type { Config } from "../config.js";
import { readMasterSecrets } from "../crypto/master-key.js";
import { quoted, readTables, type Table } from "../operations/catalog.js";
import { enterTenant, requireAlone, withStorage } from "../operations/storage.js";
import { openServices } from "../services.js";
import { type BackupSummary, count, decodeBackup, type Manifest, type Rows } from "./format.js";

/** Fills an empty database in one transaction, and then migrates it to this version. */
export async function restoreBackup(config: Config, input: Readable): Promise<BackupSummary> {
  // The key and the file's start are checked before a data folder is made.
  const frames = decodeBackup(input, await readMasterSecrets(config));
  const manifest = (await frames.next()).value as Manifest;
  const summary = { createdAt: manifest.createdAt, tenants: 0, rows: 0 };
  await withStorage(config, async ({ dataSource }) => {
    await dataSource.transaction(async (manager) => {
      await migrateTo(manager, manifest.migrations);
      await requireAlone(manager);
      const tables = await readTables(manager);
      await clearIfUnused(manager, tables);
      // A foreign key's check is planned once, maybe while its table is still tiny.
      await manager.query("SET LOCAL enable_seqscan = off");
      for await (const frame of frames as AsyncIterable<Rows>) {
        await insert(manager, tables, frame);
        count(summary, frame);
      }
    });
    await dataSource.query("ANALYZE");
  });
  // The embedded database does this at each start.
  if (config.databaseUrl) await (await openServices(config, { migrate: true })).close();
  return summary;
}

/** Gives the tables the shape that they had at the backup. */
async function migrateTo(manager: EntityManager, wanted: string[]): Promise<void> {
  const executor = new MigrationExecutor(manager.dataSource, manager.queryRunner);
  const known = manager.dataSource.migrations;
  if (!wanted.every((name) => known.some((migration) => migration.name === name))) {
    throw new Error("The backup was made by a newer Stillme. Restore it with that version.");
  }
  if ((await executor.getExecutedMigrations()).some(({ name }) => !wanted.includes(name))) {
    throw new Error("The database's tables are newer than the backup. Restore into a new one.");
  }
  for (const migration of await executor.getPendingMigrations()) {
    if (wanted.includes(migration.name)) await executor.executeMigration(migration);
  }
}

/** A server that was started and never used has left a few rows. */
async function clearIfUnused(manager: EntityManager, tables: Table[]): Promise<void> {
  for (const { name } of tables.filter(({ ofTenant }) => !ofTenant)) {
    const isUsed =
      ["tenants", "members"].includes(name) &&
      (await manager.query(`SELECT FROM ${name} LIMIT 1`)).length > 0;
    if (isUsed) throw new Error(`The database has ${name} already. Restore into an empty one.`);
    await manager.query(`DELETE FROM ${name}`);
  }
}

async function insert(manager: EntityManager, tables: Table[], frame: Rows): Promise<void> {
  const table = tables.find(({ name }) => name === frame.table);
  const values = frame.columns.map((column, index) => {
    const type = table?.columns.find(({ name }) => name === column)?.type;
    if (type) return `(given->>${index})::${type}`;
    throw new Error(`The backup has ${frame.table}.${column}, which no migration makes.`);
  });
  if (frame.tenantId) await enterTenant(manager, frame.tenantId);
  await manager.query(
    `INSERT INTO ${frame.table} (${quoted(frame.columns)})
     SELECT ${values} FROM jsonb_array_elements($1) given`,
    [JSON.stringify(frame.rows)],
  );
}
