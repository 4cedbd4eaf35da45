import type { MigrationInterface, QueryRunner } from "typeorm";
import { belongsTo, createTenantTable, OF_TENANT } from "./tenant-table.js";

export class CreateWebhooks1798848400000 implements MigrationInterface {
  readonly name = "CreateWebhooks1798848400000";

  async up(runner: QueryRunner): Promise<void> {
    await createTenantTable(
      runner,
      "webhook_endpoints",
      ["id"],
      `id uuid NOT NULL,
       url text NOT NULL,
       event_types text[],
       status text NOT NULL,
       cursor bigint NOT NULL,
       sealed_secret bytea NOT NULL,
       sealed_previous_secret bytea,
       previous_secret_until timestamptz,
       failing_since timestamptz,
       created_at timestamptz NOT NULL,
       ${OF_TENANT}`,
    );
    await createTenantTable(
      runner,
      "webhook_deliveries",
      ["id"],
      `id uuid NOT NULL,
       endpoint_id uuid NOT NULL,
       event_cursor bigint NOT NULL,
       status text NOT NULL,
       failures integer NOT NULL,
       attempts jsonb NOT NULL,
       next_attempt_at timestamptz,
       created_at timestamptz NOT NULL,
       UNIQUE (tenant_id, event_cursor, endpoint_id),
       ${belongsTo("webhook_endpoints", "endpoint_id")},
       ${belongsTo("events", "event_cursor")}`,
    );
    await runner.query(`
      CREATE INDEX ON webhook_deliveries (tenant_id, endpoint_id, id);
      CREATE INDEX ON webhook_deliveries (tenant_id, endpoint_id, next_attempt_at)
        WHERE next_attempt_at IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE webhook_deliveries, webhook_endpoints");
  }
}
