import type { MigrationInterface, QueryRunner } from "typeorm";

/** What erasure and retention look rows up by. */
export class IndexHistory1798848400001 implements MigrationInterface {
  readonly name = "IndexHistory1798848400001";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users ADD last_seen_at timestamptz NOT NULL DEFAULT now();
      CREATE INDEX ON users (tenant_id, last_seen_at);
      CREATE INDEX events_by_user ON events (tenant_id, user_id);
      CREATE INDEX audit_entries_by_user ON audit_entries (tenant_id, user_id);
      CREATE INDEX sessions_by_end ON sessions (tenant_id, ended_at) WHERE ended_at IS NOT NULL;
      CREATE INDEX weight_changes_by_time ON weight_changes (tenant_id, changed_at)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX events_by_user, audit_entries_by_user, sessions_by_end, weight_changes_by_time;
      ALTER TABLE users DROP last_seen_at`);
  }
}
