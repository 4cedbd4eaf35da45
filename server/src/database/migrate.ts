import { type DataSource, MigrationExecutor } from "typeorm";

const MIGRATION_LOCK = 0x5711_1e;

/** Applies pending migrations in one transaction, and returns their names. */
export function migrate(dataSource: DataSource): Promise<string[]> {
  return dataSource.transaction(async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);
    return (await executor.executePendingMigrations()).map(({ name }) => name);
  });
}
