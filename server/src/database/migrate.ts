import { type DataSource, type EntityManager, MigrationExecutor } from "typeorm";

const MIGRATION_LOCK = 0x5711_1e;

/** Applies pending migrations in one transaction, and returns their names. */
export function migrate(dataSource: DataSource): Promise<string[]> {
  return oneProcessAtATime(dataSource, async (manager) => {
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);
    return (await executor.executePendingMigrations()).map(({ name }) => name);
  });
}

/** For changes to tables, which replicas that start together would all make. */
export function oneProcessAtATime<Result>(
  dataSource: DataSource,
  work: (manager: EntityManager) => Promise<Result>,
): Promise<Result> {
  return dataSource.transaction(async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    return work(manager);
  });
}
