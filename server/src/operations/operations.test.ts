import { readConfig, startMonitor } from "@stillme/server";
import { symbols } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { TestClient } from "../testing/test-client.js";
import { TestMember } from "../testing/test-member.js";

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const app = useTestApp({}, { publicAddress: LOOPBACK, browserScript: "// the script" });

async function newMonitor() {
  const monitor = await startMonitor(app.services, LOOPBACK);
  onTestFinished(monitor.close);
  return monitor.url;
}

function breakDown(object, method) {
  const broken = vi.spyOn(object, method).mockRejectedValue(new Error("The disk is gone."));
  onTestFinished(() => broken.mockRestore());
}

test("the public listener serves a phone over HTTP and sockets, and its script", async () => {
  const phone = await (await app.newTenant()).signIn();
  phone.url = app.api.publicUrl;

  const status = phone.subscribe("subscription { sessionStatusChanges { state } }");

  expect(await status.next()).toEqual({ state: "LEARNING" });
  expect(await phone.carry({ person: 1, seconds: 5 })).toEqual(["LEARNING"]);
  expect(await (await fetch(`${phone.url}/stillme.js`)).text()).toBe("// the script");
  expect((await fetch(`${phone.url}/`)).status).toBe(404);
});

test("the public listener takes no key and no sign-in", async () => {
  const bank = await app.newTenant();
  const member = await bank.newMember("ADMIN", "ada@example.com");
  const url = app.api.publicUrl;
  const [backend, operator] = [bank, app.operator].map(
    ({ credential }) => new TestClient(url, credential),
  );
  member.url = url;
  member.headers.origin = url;
  const refusal = { code: "FORBIDDEN", message: expect.stringContaining("only session tokens") };

  for (const call of [
    () => backend.run("{ tenant { id } }"),
    () => operator.run("{ tenants { nodes { id } } }"),
    () => member.run("{ tenant { id } }"),
    () => new TestMember({ url }).signIn("ada@example.com"),
  ]) {
    await expect(call()).rejects.toMatchObject(refusal);
  }
  for (const client of [backend, member])
    await expect(client.subscribe("{ tenant { id } }").next()).rejects.toMatchObject({
      code: 4403,
    });
});

test("metrics count operations by outcome, name no tenant, and are only on the monitor", async () => {
  const url = await newMonitor();
  app.services.metrics.registry.resetMetrics();
  const bank = await app.newTenant();
  const phone = await bank.signIn();
  await phone.carry({ person: 1, seconds: 20 });
  await phone.end();
  await phone.carry({ person: 1, seconds: 5 }).catch(() => {});

  const text = await (await fetch(`${url}/metrics`)).text();

  for (const line of [
    'stillme_operations_total{operation="submitSamples",code="OK"} 2',
    'stillme_operations_total{operation="submitSamples",code="SESSION_ENDED"} 1',
    'stillme_http_request_seconds_count{listener="main",route="/graphql",status="200"} 6',
    'stillme_jobs{queue="train-profile",state="waiting"} 0',
    "stillme_database_up 1",
  ]) {
    expect(text.split("\n")).toContain(line);
  }
  expect(text).toContain("process_resident_memory_bytes");
  expect(text).not.toContain(bank.id);
  for (const other of [app.url, app.api.publicUrl])
    expect(await (await fetch(`${other}/metrics`)).text()).not.toContain("stillme_");
});

test("without its database a process is alive, and not ready", async () => {
  const urls = [app.url, app.api.publicUrl, await newMonitor()];
  const probe = (path) => Promise.all(urls.map(async (url) => (await fetch(url + path)).status));
  expect(await probe("/healthz")).toEqual([200, 200, 200]);

  breakDown(app.services.dataSource, "query");

  expect(await probe("/healthz")).toEqual([503, 503, 503]);
  expect(await probe("/livez")).toEqual([200, 200, 200]);
  expect(await (await fetch(`${urls[2]}/metrics`)).text()).toContain("stillme_database_up 0");
});

test("a failure is logged with the id of its request, and without its credential", async () => {
  const bank = await app.newTenant();
  const written = vi.spyOn(app.services.logger[symbols.streamSym], "write").mockReturnValue(true);
  onTestFinished(() => written.mockRestore());
  breakDown(app.services.keyring, "cipherOf");
  await bank.signIn();
  const call = (headers) =>
    fetch(`${app.url}/graphql`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        authorization: `Bearer ${bank.credential}`,
        ...headers,
      },
      body: JSON.stringify({ query: '{ exportUser(user: "ada") { nodes { table } } }' }),
    }).then((response) => response.headers.get("x-request-id"));

  const ids = [
    await call({}),
    await call({ "x-request-id": "from-the-proxy" }),
    await call({ "x-request-id": "not an id" }),
  ];

  expect(ids).toEqual([expect.any(String), "from-the-proxy", expect.not.stringContaining(" ")]);
  const lines = written.mock.calls.map(([line]) => JSON.parse(line));
  expect(lines).toMatchObject(
    ids.map((requestId) => ({ level: "error", requestId, err: { message: "The disk is gone." } })),
  );
  expect(JSON.stringify(lines)).not.toContain(bank.credential);
});

test.each([
  ["DATABASE_URL", "mysql://localhost/stillme"],
  ["DATABASE_URL", "postgres://stillme:a/b@localhost/stillme"],
  ["STILLME_WEBHOOK_NETWORKS", "10.1.0.0"],
  ["STILLME_HISTORY_DAYS", "0"],
  ["STILLME_INACTIVE_USER_DAYS", "a year"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readConfig(".", { [name]: value })).toThrow(name);
});

test("a misspelled setting is pointed out", () => {
  const environment = { STILLME_HISTORY_DAY: "30", STILLME_HOST: "::1", STILLME_LOG_LEVEL: "warn" };

  expect(readConfig(".", environment).unknownSettings).toEqual(["STILLME_HISTORY_DAY"]);
});
