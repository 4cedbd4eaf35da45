import type { MigrationInterface, QueryRunner } from "typeorm";
import { belongsTo, createTenantTable, OF_TENANT } from "./tenant-table.js";

/** The review queue, and what keeps the console's lists and sums quick in a large tenant. */
export class AddReview1798848100000 implements MigrationInterface {
  readonly name = "AddReview1798848100000";

  async up(runner: QueryRunner): Promise<void> {
    await createTenantTable(
      runner,
      "reviews",
      ["id"],
      `id uuid NOT NULL,
       status text NOT NULL,
       state text NOT NULL,
       reasons jsonb NOT NULL,
       by_samples boolean NOT NULL,
       opened_at timestamptz NOT NULL,
       ${belongsTo("sessions", "id")}`,
    );
    await createTenantTable(
      runner,
      "session_counts",
      ["minute"],
      `minute timestamptz NOT NULL,
       started integer NOT NULL,
       guarded integer NOT NULL,
       ${OF_TENANT}`,
    );
    await createTenantTable(
      runner,
      "user_errors",
      ["user_id"],
      `user_id uuid NOT NULL,
       model_version_id uuid NOT NULL,
       eer double precision NOT NULL,
       ${belongsTo("users", "user_id")},
       ${belongsTo("model_versions", "model_version_id")}`,
    );
    await runner.query(`
      CREATE TABLE workers (
        id uuid PRIMARY KEY,
        host text NOT NULL,
        threads integer NOT NULL,
        backend text,
        device text,
        started_at timestamptz NOT NULL,
        heard_at timestamptz NOT NULL
      );
      ALTER TABLE users ADD last_login_at timestamptz, ADD is_trial boolean NOT NULL DEFAULT false;
      CREATE INDEX ON users (tenant_id, created_at) WHERE is_trial;
      CREATE INDEX ON reviews (tenant_id, status, id);
      CREATE INDEX ON reviews (tenant_id, opened_at) INCLUDE (status, state, by_samples);
      CREATE INDEX ON user_errors (tenant_id, model_version_id);
      CREATE INDEX events_of_session ON events (tenant_id, session_id, cursor)
        WHERE session_id IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE reviews, session_counts, user_errors, workers;
      DROP INDEX events_of_session;
      ALTER TABLE users DROP last_login_at, DROP is_trial`);
  }
}
