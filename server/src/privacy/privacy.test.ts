import { MIN_COHORT } from "@stillme/ml/core";
import { expect, onTestFinished, test } from "vitest";
import { OPERATOR } from "../../dist/audit/audit-log.js";
import { eraseUser } from "../../dist/privacy/erase-user.js";
import { useTestApp } from "../testing/test-app.js";
import { onPostgres } from "../testing/test-database.js";
import { freshMotion, packed } from "../testing/test-phone.js";
import { RECEIVERS_ALLOWED, startReceiver } from "../testing/test-receiver.js";

const app = useTestApp(RECEIVERS_ALLOWED);
const ADA = { user: "ada@lovelace.example", device: "device-of-lovelace" };
const BOB = { user: "user-2", device: "device-2" };

const erase = (tenant, user) => tenant.run(`mutation { eraseUser(user: "${user}") }`);

/** The rows that hold any of the texts, in every table of every schema, by the catalog's own list. */
function search(tenant, texts) {
  return app.services.database.inTenant(tenant.id, async (tx) => {
    const found = [];
    await tx.asLogin(async () => {
      const tables = await tx.query(
        `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
         WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 1`,
      );
      for (const { name } of tables) {
        const rows = await tx.query(`SELECT t::text AS row FROM ${name} t WHERE t::text ~ $1`, [
          texts.join("|"),
        ]);
        found.push(...rows.map(({ row }) => ({ table: name.replace("public.", ""), row })));
      }
    });
    return found;
  });
}

async function exportAll(tenant, user, first = 200) {
  const records = [];
  for (let after = null; ; ) {
    const { nodes, pageInfo } = await tenant.run(
      `query ($user: ID!, $first: Int!, $after: String) {
        exportUser(user: $user, first: $first, after: $after) {
          nodes { table json } pageInfo { hasNextPage endCursor } } }`,
      { user, first, after },
    );
    records.push(...nodes.map(({ table, json }) => ({ table, data: JSON.parse(json) })));
    if (!pageInfo.hasNextPage) return records;
    after = pageInfo.endCursor;
  }
}

test("after erasure every table has nothing of the person but the audit line, and others are still scored", async () => {
  const bank = await app.newTenant();
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  await bank.run(`mutation { createWebhookEndpoint(
    input: {url: "${receiver.url}", eventTypes: CHALLENGE_PASSED}) { secret } }`);
  await bank.enroll({ ...ADA, seconds: 70 });
  for (let person = 2; person <= MIN_COHORT + 1; person++) {
    await bank.enroll({ person, seconds: 70, user: `user-${person}`, device: `device-${person}` });
  }
  const bob = await bank.signIn(BOB);
  const ada = await bank.signIn(ADA);
  await bank.trained();
  await bob.carry({ person: 2, seconds: 10 });
  await ada.carry({ person: 1, seconds: 10 });
  await ada.assess();
  await ada.reportChallenge(false);
  await ada.reportChallenge(true, "PASSKEY");
  await receiver.next();
  await bank.signIn({ ...ADA, device: `old-${ADA.device}` });
  await bank.run(`mutation { revokeDevice(id: "old-${ADA.device}") { id } }`);
  const exported = (await exportAll(bank, ADA.user)).map(({ table }) => table);
  const status = ada.subscribe("subscription { sessionStatusChanges { state } }");
  await status.next();
  const own = await bank.sql(
    `WITH own AS (SELECT p.* FROM profiles p JOIN users u ON u.id = user_id WHERE external_id = $1)
     SELECT id FROM own UNION SELECT user_id FROM own UNION SELECT device_id FROM own
     UNION SELECT id FROM sessions WHERE profile_id IN (SELECT id FROM own)
     UNION SELECT id FROM shared_spaces WHERE cohort && ARRAY(SELECT id FROM own)
     UNION SELECT id FROM webhook_deliveries`,
    [ADA.user],
  );
  const traces = ["lovelace", ...own.map(({ id }) => id)];
  const tablesBefore = (await search(bank, traces)).map(({ table }) => table);
  const bobsModelInHerSpace = (await bank.models(BOB)).find(({ sharedSpaceId }) => sharedSpaceId);

  await app.withJobsHeld(async () => {
    await erase(bank, ADA.user);

    expect(await search(bank, traces)).toEqual([
      { table: "audit_entries", row: expect.stringContaining("eraseUser") },
    ]);
    expect(await search(bank, ["lovelace"])).toEqual([]);
    // Her phone hears that its session has ended, or, if the erasure was quicker, that it is gone.
    const ending = await status
      .next()
      .then(status.next)
      .catch(({ code }) => code);
    expect([undefined, "SESSION_NOT_FOUND"]).toContain(ending);
    await expect(ada.carry({ person: 1, seconds: 10, take: 99 })).rejects.toMatchObject({
      code: "SESSION_NOT_FOUND",
    });
    expect(await bob.carry({ person: 2, seconds: 20 })).toContain("ALLOW");
    expect((await bob.scores()).at(-1).modelVersionIds).not.toContain(bobsModelInHerSpace.id);
  });

  expect(traces).toContain(bobsModelInHerSpace.sharedSpaceId);
  const places =
    `users devices profiles sessions batches vouched_samples model_versions shared_spaces
    risk_scores assessments reviews events webhook_deliveries audit_entries pgboss.job`.split(
      /\s+/,
    );
  expect(tablesBefore).toEqual(expect.arrayContaining(places));
  const unexported = tablesBefore.filter((table) => !exported.includes(table));
  expect(new Set(unexported.filter((table) => !table.startsWith("pgboss.")))).toEqual(
    new Set(["shared_spaces", "webhook_deliveries"]),
  );
  await bank.trained();
  const later = await bank.signIn(BOB);
  await bank.trained();
  expect(await bank.sql("SELECT cardinality(cohort) AS size FROM shared_spaces")).toEqual([
    { size: MIN_COHORT },
  ]);
  expect((await bank.models(BOB)).some(({ sharedSpaceId }) => sharedSpaceId)).toBe(true);
  expect(await later.carry({ person: 3, seconds: 60 })).toContain("LOCK");
  expect(await search(bank, traces)).toHaveLength(1);
});

test("erasure takes a minor detector that learned from the person, and all that is in training", async () => {
  const bank = await app.newTenant();
  await bank.signIn();
  await bank.sql(
    `WITH detectors AS (
       INSERT INTO minor_detectors (tenant_id, id, status, examples, created_at)
       SELECT tenant_id, gen_random_uuid(), status, examples, now() FROM users, LATERAL (VALUES
         ('ACTIVE', jsonb_build_array(jsonb_build_object('userId', id))), ('TRAINING', '[]')
       ) made (status, examples))
     INSERT INTO shared_spaces (tenant_id, id, family, signal, context, status, cohort, amount, created_at)
     VALUES ($1, gen_random_uuid(), 'cnn', 'motion', 'moving', 'TRAINING', '{}', 0, now())`,
    [bank.id],
  );

  await erase(bank, "ada");

  expect(await bank.tables()).toMatchObject({ minor_detectors: [], shared_spaces: [] });
});

test.runIf(onPostgres)(
  "no build can start, and read the person, while an erasure is under way",
  async () => {
    const bank = await app.newTenant();
    await bank.signIn();
    const { database } = app.services;

    await database.inTenant(bank.id, async (tx) => {
      const [user] = await tx.query("SELECT id FROM users");
      await eraseUser(tx, user.id, OPERATOR);

      const start = bank.sql(`SET LOCAL lock_timeout = 1;
      INSERT INTO shared_spaces (tenant_id, id, family, signal, context, status, cohort, amount, created_at)
      VALUES ('${bank.id}', gen_random_uuid(), 'cnn', 'motion', 'moving', 'TRAINING', '{}', 0, now())`);
      await expect(start).rejects.toThrow("lock timeout");
    });
  },
);

test("a device that someone else uses stays theirs", async () => {
  const bank = await app.newTenant();
  await bank.signIn({ user: "ada", device: "tablet" });
  const bob = await bank.signIn({ user: "bob", device: "tablet" });

  await erase(bank, "ada");

  expect(await bob.carry({ person: 2, seconds: 5 })).toEqual(["LEARNING"]);
  expect((await bank.events()).map(({ user }) => user?.id)).toEqual(["bob"]);
  await expect(erase(bank, "ada")).rejects.toMatchObject({ code: "USER_NOT_FOUND" });
});

test("withdrawing consent refuses the very next batch, and stores none of it", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn({ enroll: true });
  await phone.carry({ person: 1, seconds: 5 });

  await bank.run('mutation { saveUser(input: {user: "ada", consent: false}) { id } }');

  await bank.trained();
  const before = await bank.tables();
  const refused = phone.carry({ person: 1, seconds: 5 });
  await expect(refused).rejects.toMatchObject({ code: "CONSENT_REQUIRED" });
  expect(await bank.tables()).toEqual(before);
  await expect(bank.signIn({ consent: null })).rejects.toMatchObject({ code: "CONSENT_REQUIRED" });
});

test("an export holds the user's rows and the samples as they were sent, and nobody else's", async () => {
  const bank = await app.newTenant();
  const bob = await bank.signIn(BOB);
  const ada = await bank.signIn({ ...ADA, enroll: true });
  const sent = packed({ motion: freshMotion({ person: 1, seconds: 5 }) });
  await ada.submit({ packed: sent });
  await bob.carry({ person: 2, seconds: 5 });
  await ada.assess();
  const staff = await bank.newMember("ADMIN", "staff@example.com");
  await staff.run(`mutation { saveUser(input: {user: "${ADA.user}", age: 36}) { id } }`);

  const records = await exportAll(bank, ADA.user);

  const rowsOf = (name) => records.filter(({ table }) => table === name).map(({ data }) => data);
  expect(rowsOf("users")).toMatchObject([{ external_id: ADA.user }]);
  expect(rowsOf("devices")).toMatchObject([{ external_id: ADA.device }]);
  expect(rowsOf("assessments")).toMatchObject([{ session_id: ada.id, action: "payment" }]);
  expect(rowsOf("batches")).toMatchObject([{ packed: sent }]);
  expect(rowsOf("vouched_samples")).toMatchObject([{ packed: sent }]);
  expect(JSON.stringify(records)).not.toMatch(`${bob.id}|${BOB.device}`);
  expect(rowsOf("audit_entries")).toMatchObject([{ action: "saveUser", actor_kind: "MEMBER" }]);
  expect(JSON.stringify(records)).not.toContain("staff@");
  expect(await exportAll(bank, ADA.user, 1)).toEqual(records);
  const forged = Buffer.from('["users",["a","b"]]').toString("base64url");
  for (const after of ["nonsense", forged]) {
    const query = `{ exportUser(user: "${ADA.user}", after: "${after}") { nodes { table } } }`;
    await expect(bank.run(query)).rejects.toMatchObject({ code: "BAD_CURSOR" });
  }
});

test("an erased tenant leaves no row, and its neighbor loses none", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  await bank.enroll({ seconds: 10 });
  const phone = await bank.signIn();
  await shop.signIn();
  await bank.newMember("ADMIN", "only-here@example.com");
  await bank.newMember("ADMIN", "both@example.com");
  const ofBoth = await shop.newMember("ADMIN", "both@example.com");
  const events = bank.subscribe('subscription { lockEvents(after: "0") { cursor } }');
  await phone.reportChallenge(false);
  await events.next();
  const before = await shop.tables();
  const eraseAs = (name) =>
    app.operator.run(`mutation { eraseTenant(id: "${bank.id}", name: "${name}") }`);
  await expect(eraseAs("shop")).rejects.toMatchObject({ code: "TENANT_NOT_FOUND" });
  expect(await search(bank, [bank.id])).not.toEqual([]);

  await eraseAs("bank");

  expect(await search(bank, [bank.id, "only-here"])).toEqual([]);
  expect(await ofBoth.run("{ tenant { id } }")).toEqual({ id: shop.id });
  expect(await shop.tables()).toEqual(before);
  await expect(events.next()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  await expect(bank.signIn()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  const refused = phone.carry({ person: 1, seconds: 5 });
  await expect(refused).rejects.toMatchObject({ code: "SESSION_NOT_FOUND" });
});
