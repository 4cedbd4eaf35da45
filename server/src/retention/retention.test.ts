import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { readTables } from "../../dist/operations/catalog.js";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const DAY_MS = 24 * 3_600_000;

async function tablesInUse(tenant) {
  const tables = Object.entries(await tenant.tables());
  return tables.filter(([, rows]) => rows.length > 0).map(([name]) => name);
}

function eraseUsersAfter(days) {
  app.config.retention.inactiveUserDays = days;
  onTestFinished(() => void delete app.config.retention.inactiveUserDays);
}

test("the manual says for how long each table's rows are kept", async () => {
  const manual = await readFile(new URL("../../../docs/privacy.md", import.meta.url), "utf8");
  const [, section] = /## What is kept(.*?)\n## /s.exec(manual);

  const tables = await readTables(app.services.dataSource.manager);

  expect(tables.filter(({ name }) => !section.includes(`\`${name}\``))).toEqual([]);
});

test("history goes after a year, and a user who stays away only if a time is set", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  await phone.carry({ person: 1, seconds: 10 });
  await phone.assess();
  await phone.end();
  const history = ["assessments", "events", "session_counts", "sessions"];
  const passDays = (days) => {
    app.advance(days * DAY_MS);
    return app.sweep(bank);
  };

  await passDays(364);
  expect(await tablesInUse(bank)).toEqual(expect.arrayContaining(history));

  await passDays(2);
  expect((await tablesInUse(bank)).filter((name) => history.includes(name))).toEqual([]);
  const returning = await bank.signIn();
  expect(await returning.carry({ person: 1, seconds: 20, take: 4 })).toContain("ALLOW");
  await returning.end();

  await passDays(4_000);
  expect(await tablesInUse(bank)).toContain("users");
  eraseUsersAfter(4_001);
  await passDays(0);
  expect(await tablesInUse(bank)).toContain("users");

  await passDays(3);
  expect(await tablesInUse(bank)).toEqual([
    "audit_entries",
    "event_counters",
    "secret_keys",
    "tenant_settings",
  ]);
  expect((await bank.run("{ auditLog { nodes { action actorName } } }")).nodes).toEqual([
    { action: "eraseUser", actorName: "retention" },
  ]);
});

test("a user is never erased before the set time has passed since their last visit", async () => {
  const bank = await app.newTenant();
  eraseUsersAfter(1);
  await (await bank.signIn()).end();
  app.advance(0.9 * DAY_MS);
  await (await bank.signIn()).end();

  app.advance(0.9 * DAY_MS);
  await app.sweep(bank);

  expect(await tablesInUse(bank)).toContain("users");
});

test("a backlog of several parts goes in one sweep, and nothing newer with it", async () => {
  const bank = await app.newTenant();
  await bank.sql(
    `INSERT INTO session_counts (tenant_id, minute, started, guarded)
     SELECT $1, $2::timestamptz - n * interval '1 minute', 1, 1 FROM generate_series(0, 5500) n`,
    [bank.id, new Date(app.now - 365 * DAY_MS)],
  );

  await app.sweep(bank);

  expect(await bank.sql("SELECT FROM session_counts")).toHaveLength(1);
});
