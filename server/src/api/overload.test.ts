import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { freshMotion, packed, SUBMIT } from "../testing/test-phone.js";

const app = useTestApp({ STILLME_LOG_LEVEL: "silent" });

/** Until the result is called, the tenant's transactions wait to begin. */
function stall(tenant) {
  const { database } = app.services;
  const inTenant = database.inTenant.bind(database);
  let resume;
  const resumed = new Promise((resolve) => {
    resume = resolve;
  });
  const spy = vi.spyOn(database, "inTenant").mockImplementation(async (id, ...rest) => {
    if (id === tenant.id) await resumed;
    return inTenant(id, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  return resume;
}

test("a tenant's flood is refused with a time to try again, while another tenant is served", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  const [flooding, calm] = [await bank.signIn(), await shop.signIn()];
  const batch = packed({ motion: freshMotion({ person: 1, seconds: 1 }) });
  const large = SUBMIT.padEnd(1_000_000);
  const resume = stall(bank);

  const answers = Array.from({ length: 17 }, (_, sequence) =>
    flooding.post(large, { input: { sequence, packed: batch } }),
  );

  expect(await Promise.race(answers)).toMatchObject({
    status: 503,
    errors: [{ extensions: { code: "OVERLOADED", retryAfterMs: 1_000 } }],
  });
  const input = { sequence: 1, packed: batch };
  expect(await calm.run(large, { input })).toMatchObject({ state: "LEARNING" });
  resume();
  expect((await Promise.all(answers)).filter(({ data }) => data)).toHaveLength(16);
  expect(await flooding.run(large, { input })).toMatchObject({ state: "LEARNING" });
});

test("large requests that were refused or abandoned take no room", async () => {
  const bank = await app.newTenant();
  const begin = (bytes) => {
    const headers = {
      authorization: `Bearer ${bank.credential}`,
      "content-type": "application/json",
      "content-length": bytes,
    };
    const upload = request(`${app.url}/graphql`, { method: "POST", headers, agent: false });
    upload.on("error", () => {}).write("{");
    return upload;
  };
  const statusOf = async (upload) => (await once(upload, "response"))[0].statusCode;

  for (let count = 0; count < 33; count++) expect(await statusOf(begin(2 ** 21))).toBe(413);
  const unfinished = Array.from({ length: 33 }, () => begin(2 ** 20));
  expect(await Promise.any(unfinished.map(statusOf))).toBe(503);
  expect(await bank.run("{ tenant { id } }")).toEqual({ id: bank.id });
  for (const upload of unfinished) upload.destroy();

  await vi.waitFor(() => bank.run("{ tenant { id } }".padEnd(1_000_000)), 30_000);
});

test("a tenant's transaction does not queue behind another's backlog, which has a bound", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  let flooding = true;
  let done = 0;
  const { database } = app.services;
  const backlog = Array.from({ length: 2_001 }, () =>
    database.inTenant(bank.id, async () => {
      if (flooding) done++;
    }),
  );

  await expect(backlog.pop()).rejects.toMatchObject({ code: "OVERLOADED" });
  await shop.sql("SELECT");
  flooding = false;

  expect(done).toBeLessThan(1_000);
  await Promise.all(backlog);
});

test("subscriptions wait out a database that fails", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn();
  const statuses = phone.subscribe("subscription { sessionStatusChanges { state } }");
  const events = bank.subscribe('subscription { lockEvents(after: "0") { state } }');
  await phone.reportChallenge(false);
  await events.next();
  while ((await statuses.next()).state !== "LOCK");

  const failing = vi.spyOn(app.services.database, "inTenant").mockRejectedValue(new Error("away"));
  app.services.wakeups.wakeAll();
  await vi.waitUntil(() => failing.mock.calls.length >= 2);
  failing.mockRestore();
  await phone.reportChallenge(true);

  expect([await statuses.next(), await events.next()]).toEqual([
    { state: "LEARNING" },
    { state: "LEARNING" },
  ]);
});

test("a socket whose key cannot be checked just now is told to try again later", async () => {
  const bank = await app.newTenant();
  const failing = vi.spyOn(app.services.database, "inTenant").mockRejectedValue(new Error("away"));
  onTestFinished(() => failing.mockRestore());
  const events = bank.subscribe("subscription { lockEvents { state } }");
  await expect(events.next()).rejects.toMatchObject({ code: 1013 });
});
