import type { MigrationInterface, QueryRunner } from "typeorm";
import {
  belongsTo,
  createTenantRoleIfNeeded,
  createTenantTable,
  OF_TENANT,
} from "./tenant-table.js";

const TENANT_TABLES: [name: string, key: string[], columns: string][] = [
  [
    "tenant_settings",
    [],
    `wrapped_key bytea NOT NULL,
     policy jsonb NOT NULL,
     ${OF_TENANT}`,
  ],
  [
    "event_counters",
    [],
    `last_cursor bigint NOT NULL,
     ${OF_TENANT}`,
  ],
  [
    "secret_keys",
    ["id"],
    `id uuid NOT NULL,
     name text NOT NULL,
     hash bytea NOT NULL,
     hint text NOT NULL,
     created_at timestamptz NOT NULL,
     revoked_at timestamptz,
     ${OF_TENANT}`,
  ],
  [
    "users",
    ["id"],
    `id uuid NOT NULL,
     external_id text NOT NULL,
     consented_at timestamptz,
     age double precision,
     age_group text,
     created_at timestamptz NOT NULL,
     UNIQUE (tenant_id, external_id),
     ${OF_TENANT}`,
  ],
  [
    "devices",
    ["id"],
    `id uuid NOT NULL,
     external_id text NOT NULL,
     name text,
     created_at timestamptz NOT NULL,
     revoked_at timestamptz,
     UNIQUE (tenant_id, external_id),
     ${OF_TENANT}`,
  ],
  [
    "profiles",
    ["id"],
    `id uuid NOT NULL,
     user_id uuid NOT NULL,
     device_id uuid NOT NULL,
     revision integer NOT NULL,
     doubt jsonb NOT NULL,
     waiting_evidence jsonb NOT NULL,
     is_further_device boolean NOT NULL,
     training_requested integer NOT NULL,
     training_done integer NOT NULL,
     created_at timestamptz NOT NULL,
     UNIQUE (tenant_id, user_id, device_id),
     ${belongsTo("users", "user_id")},
     ${belongsTo("devices", "device_id")}`,
  ],
  [
    "enrollment_sessions",
    ["id"],
    `id uuid NOT NULL,
     profile_id uuid NOT NULL,
     visits integer NOT NULL,
     progress jsonb NOT NULL,
     opened_at timestamptz NOT NULL,
     reset_at timestamptz,
     ended_at timestamptz,
     end_reason text,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    "sessions",
    ["id"],
    `id uuid NOT NULL,
     profile_id uuid NOT NULL,
     enrollment_id uuid,
     clock text NOT NULL,
     skew_ms double precision NOT NULL,
     covered_ms double precision NOT NULL,
     trust jsonb NOT NULL,
     shadows jsonb NOT NULL,
     teaches boolean NOT NULL,
     age_flag text NOT NULL,
     age_evidence jsonb,
     marked_as_fraud_at timestamptz,
     started_at timestamptz NOT NULL,
     last_seen_at timestamptz NOT NULL,
     ended_at timestamptz,
     end_reason text,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    "streams",
    ["session_id", "name"],
    `session_id uuid NOT NULL,
     name text NOT NULL,
     position jsonb NOT NULL,
     sealed_tail bytea NOT NULL,
     ${belongsTo("sessions", "session_id")}`,
  ],
  [
    "batches",
    ["session_id", "stream", "sequence"],
    `session_id uuid NOT NULL,
     stream text NOT NULL,
     sequence integer NOT NULL,
     run integer NOT NULL,
     session_time double precision,
     digest bytea NOT NULL,
     answer jsonb NOT NULL,
     unscored jsonb,
     sealed_samples bytea,
     received_at timestamptz NOT NULL,
     ${belongsTo("sessions", "session_id")}`,
  ],
  [
    "vouched_samples",
    ["profile_id", "id"],
    `profile_id uuid NOT NULL,
     id uuid NOT NULL,
     session_id uuid NOT NULL,
     stream text NOT NULL,
     run integer NOT NULL,
     sequence integer NOT NULL,
     origin text NOT NULL,
     held_until timestamptz,
     collected jsonb NOT NULL,
     sealed_samples bytea NOT NULL,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    "shared_spaces",
    ["id"],
    `id uuid NOT NULL,
     family text NOT NULL,
     signal text NOT NULL,
     context text NOT NULL,
     status text NOT NULL,
     cohort uuid[] NOT NULL,
     amount double precision NOT NULL,
     sealed_parameters bytea,
     created_at timestamptz NOT NULL,
     ${OF_TENANT}`,
  ],
  [
    "model_versions",
    ["id"],
    `id uuid NOT NULL,
     profile_id uuid NOT NULL,
     family text NOT NULL,
     signal text NOT NULL,
     context text NOT NULL,
     shared_space_id uuid,
     status text NOT NULL,
     amount double precision NOT NULL,
     inputs_digest text NOT NULL,
     trained_through uuid NOT NULL,
     errors jsonb,
     why_unmeasured text,
     comparison jsonb,
     error text,
     sealed_parameters bytea,
     created_at timestamptz NOT NULL,
     ${belongsTo("profiles", "profile_id")},
     ${belongsTo("shared_spaces", "shared_space_id")}`,
  ],
  [
    "risk_scores",
    ["session_id", "id"],
    `session_id uuid NOT NULL,
     id uuid NOT NULL,
     risk double precision NOT NULL,
     state text NOT NULL,
     parts jsonb NOT NULL,
     reasons jsonb NOT NULL,
     model_version_ids jsonb NOT NULL,
     scored_at timestamptz NOT NULL,
     ${belongsTo("sessions", "session_id")}`,
  ],
  [
    "fingerprints",
    ["profile_id", "hash"],
    `profile_id uuid NOT NULL,
     hash bigint NOT NULL,
     session_id uuid NOT NULL,
     stream text NOT NULL,
     session_time double precision NOT NULL,
     expires_at timestamptz,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    "assessments",
    ["id"],
    `id uuid NOT NULL,
     session_id uuid NOT NULL,
     action text NOT NULL,
     reference text,
     decision text NOT NULL,
     recorded_decision text NOT NULL,
     state text NOT NULL,
     verified boolean NOT NULL,
     risk double precision,
     reasons jsonb NOT NULL,
     assessed_at timestamptz NOT NULL,
     ${belongsTo("sessions", "session_id")}`,
  ],
  [
    "feature_weights",
    ["user_id"],
    `user_id uuid NOT NULL,
     revision integer NOT NULL,
     weights jsonb NOT NULL,
     pin_hash bytea,
     pin_attempts integer NOT NULL,
     ${belongsTo("users", "user_id")}`,
  ],
  [
    "weight_changes",
    ["user_id", "id"],
    `user_id uuid NOT NULL,
     id uuid NOT NULL,
     cause text NOT NULL,
     weights jsonb NOT NULL,
     changed_at timestamptz NOT NULL,
     ${belongsTo("users", "user_id")}`,
  ],
  [
    "minor_detectors",
    ["id"],
    `id uuid NOT NULL,
     status text NOT NULL,
     examples jsonb NOT NULL,
     measures jsonb,
     sealed_parameters bytea,
     created_at timestamptz NOT NULL,
     ${OF_TENANT}`,
  ],
  [
    "training_jobs",
    ["id"],
    `id uuid NOT NULL,
     profile_id uuid NOT NULL,
     family text NOT NULL,
     status text NOT NULL,
     attempts integer NOT NULL,
     progress double precision NOT NULL,
     backend text,
     error text,
     created_at timestamptz NOT NULL,
     heard_at timestamptz,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    "network_tails",
    ["session_id", "stream", "family"],
    `session_id uuid NOT NULL,
     stream text NOT NULL,
     family text NOT NULL,
     sealed_tail bytea NOT NULL,
     ${belongsTo("sessions", "session_id")}`,
  ],
  [
    "worker_evidence",
    ["profile_id", "id"],
    `profile_id uuid NOT NULL,
     id uuid NOT NULL,
     session_id uuid NOT NULL,
     family text NOT NULL,
     evidence jsonb NOT NULL,
     covered_until double precision NOT NULL,
     model_version_ids jsonb NOT NULL,
     ${belongsTo("profiles", "profile_id")}`,
  ],
  [
    // No foreign keys to what an event is about: the log outlives it, and takes no locks on it.
    "events",
    ["cursor"],
    `cursor bigint NOT NULL,
     type text NOT NULL,
     user_id uuid,
     device_id uuid,
     session_id uuid,
     state text,
     previous_state text,
     reasons jsonb,
     monitored boolean NOT NULL,
     age_flag text,
     secret_key_id uuid,
     occurred_at timestamptz NOT NULL`,
  ],
];

export class CreateTables1798761600000 implements MigrationInterface {
  readonly name = "CreateTables1798761600000";

  async up(runner: QueryRunner): Promise<void> {
    await createTenantRoleIfNeeded(runner);
    await runner.query(`
      CREATE TABLE installation (
        single_row boolean PRIMARY KEY DEFAULT true CHECK (single_row),
        master_key_fingerprint bytea NOT NULL
      );
      CREATE TABLE tenants (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        created_at timestamptz NOT NULL
      )`);
    for (const table of TENANT_TABLES) await createTenantTable(runner, ...table);
    await runner.query(`
      CREATE INDEX ON profiles (tenant_id, device_id);
      CREATE INDEX ON enrollment_sessions (tenant_id, profile_id, id);
      CREATE UNIQUE INDEX ON enrollment_sessions (tenant_id, profile_id) WHERE ended_at IS NULL;
      CREATE INDEX ON sessions (tenant_id, profile_id, id);
      CREATE INDEX ON sessions (tenant_id, profile_id) WHERE ended_at IS NULL;
      CREATE INDEX ON batches (tenant_id, received_at);
      CREATE UNIQUE INDEX ON shared_spaces (tenant_id, family, signal, context, status)
        WHERE status IN ('TRAINING', 'ACTIVE');
      CREATE INDEX ON model_versions (tenant_id, profile_id, id);
      CREATE INDEX ON model_versions (tenant_id, shared_space_id) WHERE shared_space_id IS NOT NULL;
      CREATE INDEX ON model_versions (tenant_id, family, signal, context, id)
        WHERE status = 'ACTIVE' AND shared_space_id IS NULL;
      CREATE INDEX ON risk_scores (tenant_id, scored_at);
      CREATE INDEX ON vouched_samples (tenant_id, held_until) WHERE held_until IS NOT NULL;
      CREATE INDEX ON fingerprints (tenant_id, expires_at);
      CREATE INDEX ON assessments (tenant_id, session_id, id);
      CREATE INDEX ON assessments (tenant_id, reference, id);
      CREATE INDEX ON users (tenant_id, age_group, id) WHERE age_group IS NOT NULL;
      CREATE UNIQUE INDEX ON minor_detectors (tenant_id, status)
        WHERE status IN ('TRAINING', 'ACTIVE');
      CREATE INDEX ON batches (tenant_id, received_at) WHERE unscored IS NOT NULL;
      CREATE UNIQUE INDEX ON training_jobs (tenant_id, profile_id, family) WHERE status = 'QUEUED';
      CREATE INDEX ON training_jobs (tenant_id, profile_id) WHERE status IN ('QUEUED', 'RUNNING');
      -- Sealed bytes do not compress, so do not try.
      ALTER TABLE batches ALTER sealed_samples SET STORAGE EXTERNAL;
      ALTER TABLE streams ALTER sealed_tail SET STORAGE MAIN`);
  }

  async down(runner: QueryRunner): Promise<void> {
    const names = TENANT_TABLES.map(([name]) => name);
    await runner.query(`DROP TABLE ${names.join(", ")}, tenants, installation`);
  }
}
