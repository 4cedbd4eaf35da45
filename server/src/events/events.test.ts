import { openServices, startApi } from "@stillme/server";
import { expect, onTestFinished, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { TestClient } from "../testing/test-client.js";
import { onPostgres } from "../testing/test-database.js";
import { freshMotion, packed, SUBMIT } from "../testing/test-phone.js";

const app = useTestApp();
const LOCK_EVENTS =
  "subscription ($after: String) { lockEvents(after: $after) { cursor sessionId state } }";

test("a takeover arrives as a challenge and a lock, and its clearing as the next event", async () => {
  const bank = await app.newTenant();
  await bank.enroll({ person: 1 });
  const events = bank.subscribe(LOCK_EVENTS, { after: "0" });
  const phone = await bank.signIn();
  await phone.carry({ person: 1, seconds: 30 });

  await phone.carry({ person: 2, seconds: 60, batchSeconds: 60 });
  await phone.reportChallenge(true);

  for (const state of ["CHALLENGE", "LOCK", "UNKNOWN"]) {
    expect(await events.next()).toMatchObject({ sessionId: phone.id, state });
  }
});

test("every session of a locked profile gets its event, a later one too", async () => {
  const bank = await app.newTenant();
  const [phone, tab] = [await bank.signIn(), await bank.signIn()];
  await phone.reportChallenge(false);
  const later = await bank.signIn();

  const events = await bank.events("STATE_CHANGED");

  expect(events).toMatchObject(
    [phone, tab, later].map(({ id }) => ({ sessionId: id, state: "LOCK" })),
  );
});

test("a subscriber resumes from its cursor, and gets each event once and in order", async () => {
  const bank = await app.newTenant();
  const phones = await Promise.all(
    Array.from({ length: 20 }, (_, index) => bank.signIn({ user: `user-${index}` })),
  );
  const first = bank.subscribe(LOCK_EVENTS, { after: "0" });
  await phones[0].reportChallenge(false);
  const received = [await first.next()];
  await first.close();

  await Promise.all(phones.slice(1, 10).map((phone) => phone.reportChallenge(false)));
  const resumed = bank.subscribe(LOCK_EVENTS, { after: received[0].cursor });
  await Promise.all(phones.slice(10).map((phone) => phone.reportChallenge(false)));
  while (received.length < phones.length) received.push(await resumed.next());

  const logged = await bank.events("STATE_CHANGED");
  expect(received.map(({ cursor }) => cursor)).toEqual(logged.map(({ cursor }) => cursor));
  expect(new Set(received.map(({ sessionId }) => sessionId)).size).toBe(20);
});

test("a subscriber catches up on more than a page", async () => {
  const bank = await app.newTenant();
  await app.services.database.inTenant(bank.id, async (tx) => {
    for (let count = 0; count < 450; count++) tx.emit({ type: "PROFILE_RESET" });
    tx.emit({ type: "STATE_CHANGED", state: "LOCK" });
  });
  expect(await bank.subscribe(LOCK_EVENTS, { after: "0" }).next()).toMatchObject({ cursor: "451" });
});

test("a subscription that is too long to keep is refused", async () => {
  const bank = await app.newTenant();
  const padded = bank.subscribe(`${LOCK_EVENTS} #${"x".repeat(4_096)}`, { after: "0" });
  await expect(padded.next()).rejects.toMatchObject({ code: "REQUEST_TOO_LARGE", limit: 4_096 });
});

test("a transaction that fails leaves no event and no job", async () => {
  const bank = await app.newTenant();
  const failing = app.services.database.inTenant(bank.id, async (tx) => {
    tx.enqueue({ queue: "train-profile", subjectId: bank.id });
    tx.emit({ type: "PROFILE_RESET", userId: "not a uuid" });
  });
  await expect(failing).rejects.toThrow("uuid");
  expect(await bank.events()).toEqual([]);
  expect(
    await app.services.dataSource.query("SELECT FROM pgboss.job WHERE singleton_key = $1", [
      bank.id,
    ]),
  ).toEqual([]);
});

test.each(["abc", "-1", "99"])("the cursor %s is refused", async (after) => {
  const bank = await app.newTenant();
  await expect(bank.subscribe(LOCK_EVENTS, { after }).next()).rejects.toMatchObject({
    code: "BAD_CURSOR",
  });
});

test("a revoked key hears nothing more", async () => {
  const bank = await app.newTenant();
  const { key, secret } = await bank.run(
    'mutation { createSecretKey(name: "listener") { key { id } secret } }',
  );
  const events = app.client(secret).subscribe(LOCK_EVENTS, { after: "0" });
  const phone = await bank.signIn();
  await phone.reportChallenge(false);
  await events.next();

  await bank.run("mutation ($id: ID!) { revokeSecretKey(id: $id) { id } }", key);
  await phone.reportChallenge(true);

  await expect(events.next()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
});

test.runIf(onPostgres)(
  "two servers share one profile's batches and each other's events",
  async () => {
    const services = await openServices(app.config, { clock: () => app.now });
    const second = await startApi(services, { host: "127.0.0.1", port: 0 });
    onTestFinished(() => second.close().then(services.close));
    const bank = await app.newTenant();
    const events = new TestClient(second.url, bank.credential).subscribe(LOCK_EVENTS, {
      after: "0",
    });
    const phone = await bank.signIn({ enroll: true });
    const clients = [phone, new TestClient(second.url, phone.credential)];

    await Promise.all(
      Array.from({ length: 10 }, (_, tab) => {
        const input = {
          stream: `${tab}`,
          sequence: 1,
          packed: packed({ motion: freshMotion({ person: 1, seconds: 3 }) }),
        };
        return Promise.all(clients.map((client) => client.run(SUBMIT, { input })));
      }),
    );

    const { enrollment } = await bank.profile("enrollment { progress { collected } }");
    expect(enrollment.progress).toEqual([{ collected: expect.closeTo(25.6) }]);
    await phone.reportChallenge(false);
    expect(await events.next()).toMatchObject({ sessionId: phone.id, state: "LOCK" });
  },
);
