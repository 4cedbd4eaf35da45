import type { MigrationInterface, QueryRunner } from "typeorm";
import { createTenantTable, OF_TENANT } from "./tenant-table.js";

/** The transaction's setting that shows one member their memberships, across tenants. */
export const MEMBER_SETTING = "stillme.member";

export class AddMembers1798848000000 implements MigrationInterface {
  readonly name = "AddMembers1798848000000";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE members (
        id uuid PRIMARY KEY,
        email text NOT NULL UNIQUE,
        password_hash bytea NOT NULL,
        is_operator boolean NOT NULL,
        sealed_totp_secret bytea,
        last_totp_step integer,
        created_at timestamptz NOT NULL
      );
      CREATE UNIQUE INDEX ON members (is_operator) WHERE is_operator;
      CREATE TABLE sign_ins (
        hash bytea PRIMARY KEY,
        member_id uuid NOT NULL REFERENCES members ON DELETE CASCADE,
        expires_at timestamptz NOT NULL
      );
      CREATE TABLE account_links (
        hash bytea PRIMARY KEY,
        purpose text NOT NULL,
        member_id uuid REFERENCES members ON DELETE CASCADE,
        expires_at timestamptz NOT NULL
      );
      CREATE TABLE sign_in_attempts (
        email_hash bytea PRIMARY KEY,
        attempts integer NOT NULL,
        expires_at timestamptz NOT NULL
      );
      ALTER TABLE tenants ADD simulated boolean NOT NULL DEFAULT false;
      ALTER TABLE secret_keys ADD scopes text[] NOT NULL DEFAULT '{ADMIN}'`);
    await createTenantTable(
      runner,
      "memberships",
      ["member_id"],
      `member_id uuid NOT NULL REFERENCES members ON DELETE CASCADE,
       role text NOT NULL,
       created_at timestamptz NOT NULL,
       ${OF_TENANT}`,
    );
    await runner.query(`
      CREATE POLICY own_member ON memberships FOR SELECT
        USING (member_id = nullif(current_setting('${MEMBER_SETTING}', true), '')::uuid)`);
    await createTenantTable(
      runner,
      "invitations",
      ["id"],
      `id uuid NOT NULL,
       email text NOT NULL,
       role text NOT NULL,
       hash bytea NOT NULL,
       expires_at timestamptz NOT NULL,
       UNIQUE (tenant_id, email),
       ${OF_TENANT}`,
    );
    // No foreign keys to who acted or on whom: the log outlives both.
    await createTenantTable(
      runner,
      "audit_entries",
      ["id"],
      `id uuid NOT NULL,
       action text NOT NULL,
       actor_kind text NOT NULL,
       actor_id uuid,
       actor_name text NOT NULL,
       user_id uuid,
       device_id uuid,
       session_id uuid,
       details jsonb,
       occurred_at timestamptz NOT NULL,
       ${OF_TENANT}`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE audit_entries, invitations, memberships, sign_in_attempts, account_links, sign_ins, members;
      ALTER TABLE tenants DROP simulated;
      ALTER TABLE secret_keys DROP scopes`);
  }
}
