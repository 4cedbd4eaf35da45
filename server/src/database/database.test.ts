import { randomBytes } from "node:crypto";
import { rename, stat } from "node:fs/promises";
import { join } from "node:path";
import { openServices } from "@stillme/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { requireMigrated, requireRowSecurity } from "../../dist/database/preconditions.js";
import { useTestApp } from "../testing/test-app.js";
import { createTestDatabase, onPostgres } from "../testing/test-database.js";
import { freshMotion, packed } from "../testing/test-phone.js";

const app = useTestApp();
const administer = (sql) => app.services.dataSource.query(sql);

describe("row-level security", () => {
  test("a tenant's transaction neither sees nor writes another's rows, whatever its SQL", async () => {
    const [bank, shop] = [await app.newTenant(), await app.newTenant()];
    await bank.signIn();

    expect(await shop.sql("SELECT FROM users")).toEqual([]);
    expect(await shop.sql("DELETE FROM users RETURNING id")).toEqual([]);
    const forged =
      "INSERT INTO devices (tenant_id, id, external_id, created_at) VALUES ($1, $1, 'x', now())";
    await expect(shop.sql(forged, [bank.id])).rejects.toThrow("row-level security");
    expect(await bank.sql("SELECT FROM users")).toHaveLength(1);
  });

  test("the tenant does not stay on the connection", async () => {
    await (await app.newTenant()).signIn();
    const [{ tenant }] = await administer(
      "SELECT current_setting('stillme.tenant', true) AS tenant",
    );
    expect(tenant || null).toBeNull();
  });

  test.each([
    ["no policy", "CREATE TABLE stray (tenant_id uuid PRIMARY KEY)"],
    [
      "security that is not forced",
      "CREATE TABLE stray (tenant_id uuid PRIMARY KEY); ALTER TABLE stray ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON stray USING (false)",
    ],
    [
      "another key",
      "CREATE TABLE stray (id int, tenant_id uuid, PRIMARY KEY (id, tenant_id)); ALTER TABLE stray ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY own ON stray USING (false)",
    ],
  ])("every table has it, and one with %s is found", async (_, creation) => {
    await requireRowSecurity(app.services.dataSource);
    await administer(creation);
    onTestFinished(() => administer("DROP TABLE stray"));
    await expect(requireRowSecurity(app.services.dataSource)).rejects.toThrow("tenant_id: stray.");
  });
});

test("each entity has exactly its table's columns", async () => {
  for (const { tableName, columns } of app.services.dataSource.entityMetadatas) {
    const stored = await administer(
      `SELECT attname FROM pg_attribute WHERE attrelid = '${tableName}'::regclass AND attnum > 0`,
    );
    expect(columns.map(({ databaseName }) => databaseName).sort()).toEqual(
      stored.map(({ attname }) => attname).sort(),
    );
  }
});

test("queries made at once each get their own result", async () => {
  const bank = await app.newTenant();
  const numbers = Array.from({ length: 300 }, (_, n) => n);
  const ask = (n) =>
    n % 2
      ? bank.sql("SELECT $1::int AS n", [n])
      : app.services.dataSource.query("SELECT $1::int AS n", [n]);
  expect((await Promise.all(numbers.map(ask))).map(([{ n }]) => n)).toEqual(numbers);
});

test("samples and models are stored sealed, under the tenant's own key", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  await bank.enroll();
  const phone = await bank.signIn({ device: "tablet", enroll: true });
  const batch = packed({ motion: freshMotion({ person: 1, seconds: 2 }) });
  await phone.submit({ packed: batch });

  expect(Object.values(await bank.tables()).join()).not.toContain(
    Buffer.from(batch, "base64").toString("hex", 300, 316),
  );
  const [{ sealed }] = await bank.sql(
    "SELECT sealed_samples AS sealed FROM batches WHERE session_id = $1",
    [phone.id],
  );
  const [model] = await bank.sql("SELECT id, sealed_parameters AS sealed FROM model_versions");
  const [banks, shops] = await Promise.all(
    [bank, shop].map(({ id }) =>
      app.services.database.inTenant(id, (tx) => app.services.keyring.cipherOf(tx)),
    ),
  );
  expect(banks.open(sealed, `batch/${phone.id}/1/`).toString("base64")).toBe(batch);
  expect(banks.open(model.sealed, `parameters/${model.id}`).length).toBeGreaterThan(1_000);
  expect(() => shops.open(model.sealed, `parameters/${model.id}`)).toThrow("authenticate");
  expect(() => banks.open(sealed, `batch/${phone.id}/2/`)).toThrow("authenticate");
});

test("a database from a newer version is refused", async () => {
  await administer("INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later')");
  onTestFinished(() => administer("DELETE FROM migrations WHERE name = 'Later'"));
  await expect(requireMigrated(app.services.dataSource)).rejects.toThrow("newer Stillme");
});

test("after a restart models still score, and no other master key is accepted", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  await app.close();

  const masterKey = randomBytes(32).toString("base64");
  await expect(openServices({ ...app.config, masterKey })).rejects.toThrow(
    "master key is not the one",
  );
  await app.open();

  bank.url = app.url;
  expect((await (await bank.signIn()).carry({ person: 1, seconds: 40 })).at(-1)).toBe("ALLOW");
});

describe.runIf(onPostgres)("on a PostgreSQL server", () => {
  test("replicas that start together on an empty database migrate it once", async () => {
    const { environment, drop } = await createTestDatabase();
    onTestFinished(drop);
    const config = { ...app.config, databaseUrl: environment.DATABASE_URL };

    const replicas = await Promise.all(
      [1, 2, 3].map(() => openServices(config, { migrate: true })),
    );
    await Promise.all(replicas.map(({ close }) => close()));

    expect(replicas.filter(({ appliedMigrations }) => appliedMigrations.length)).toHaveLength(1);
  });

  test("a statement that runs too long is canceled", async () => {
    const { id } = await app.newTenant();
    const hasty = app.services.database.withTimeout(500);
    await expect(hasty.inTenant(id, (tx) => tx.query("SELECT pg_sleep(60)"))).rejects.toThrow(
      "statement timeout",
    );
  });

  test("pending migrations and a missing master key are refused with the fix", async () => {
    const { environment, drop } = await createTestDatabase();
    onTestFinished(drop);
    const config = { ...app.config, databaseUrl: environment.DATABASE_URL };

    await expect(openServices(config)).rejects.toThrow("stillme migrate");
    await expect(openServices({ ...config, masterKey: undefined })).rejects.toThrow(
      "set STILLME_MASTER_KEY",
    );
  });
});

describe.skipIf(onPostgres)("the embedded database", () => {
  test("its master key is private, and a lost one is never replaced", async () => {
    const { folder, drop } = await createTestDatabase();
    onTestFinished(drop);
    const key = join(app.database.folder, "master.key");
    expect((await stat(key)).mode & 0o077).toBe(0);
    await rename(join(folder, "master.key"), join(folder, "lost"));

    await expect(openServices({ ...app.config, dataFolder: folder })).rejects.toThrow("Restore it");
  });

  test("it goes on after a failed query, which makes the pool replace its one connection", async () => {
    const pool = app.services.dataSource.driver.master;
    await expect(pool.query("BEGIN; SELECT 1 / 0; COMMIT")).rejects.toThrow("division by zero");
    expect(await administer("SELECT 1 AS n")).toEqual([{ n: 1 }]);
  });

  test("a query beside its own transaction fails, and does not hang for ever", async () => {
    const { options } = app.services.dataSource.driver.master;
    const wait = options.connectionTimeoutMillis;
    onTestFinished(() => {
      options.connectionTimeoutMillis = wait;
    });
    const bank = await app.newTenant();
    const beside = app.services.database.inTenant(bank.id, () => {
      options.connectionTimeoutMillis = Math.min(wait, 50);
      return administer("SELECT 1");
    });
    await expect(beside).rejects.toThrow("timeout");
  });
});
