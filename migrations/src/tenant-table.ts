import type { QueryRunner } from "typeorm";

/** The role that a login which could bypass row-level security takes for tenants' work. */
export const TENANT_ROLE = "stillme_tenant";
/** The transaction's setting that names the tenant whose rows it may see. */
export const TENANT_SETTING = "stillme.tenant";

export const OF_TENANT = "FOREIGN KEY (tenant_id) REFERENCES tenants ON DELETE CASCADE";
export const belongsTo = (table: string, column: string) =>
  `FOREIGN KEY (tenant_id, ${column}) REFERENCES ${table} ON DELETE CASCADE`;

/** A plain login needs no second role, and may not be allowed to create one. */
export async function createTenantRoleIfNeeded(runner: QueryRunner): Promise<void> {
  await runner.query(`
    DO $$ BEGIN
      IF (SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user) THEN
        BEGIN
          CREATE ROLE ${TENANT_ROLE} NOLOGIN;
        EXCEPTION WHEN duplicate_object OR unique_violation THEN
          NULL; -- Roles belong to the server, so another database may have made it.
        END;
        IF NOT pg_has_role('${TENANT_ROLE}', 'MEMBER') THEN
          GRANT ${TENANT_ROLE} TO CURRENT_USER;
        END IF;
      END IF;
    END $$`);
}

/** Creates a table with `tenant_id` first in its key, under forced row-level security. */
export async function createTenantTable(
  runner: QueryRunner,
  name: string,
  key: string[],
  columns: string,
): Promise<void> {
  await runner.query(`
    CREATE TABLE ${name} (
      tenant_id uuid NOT NULL,
      ${columns},
      PRIMARY KEY (${["tenant_id", ...key].join(", ")})
    );
    ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
    CREATE POLICY own_tenant ON ${name}
      USING (tenant_id = nullif(current_setting('${TENANT_SETTING}', true), '')::uuid);
    DO $$ BEGIN
      IF to_regrole('${TENANT_ROLE}') IS NOT NULL THEN
        GRANT SELECT, INSERT, UPDATE, DELETE ON ${name} TO ${TENANT_ROLE};
      END IF;
    END $$`);
}
