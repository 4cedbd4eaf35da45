import { tmpdir } from "node:os";
import { expect, test, vi } from "vitest";
import { TestMember, tokenOf } from "../server/src/testing/test-member.js";
import { commandLine } from "./testing/cli.js";

test("the demo has simulated people who are measured, live and flagged, and locks a staged takeover", async () => {
  const { start } = commandLine(tmpdir(), { DATABASE_URL: "postgres://must-not-be-used" });
  const { greeting, url, stop } = await start("demo", "--port", "0");
  const visitor = new TestMember({ url });
  const token = tokenOf(/\S+\/enter#\S+/.exec(greeting)[0]);
  const { tenants } = await visitor.run(
    `mutation { enterDemo(token: "${token}") { tenants { id simulated } } }`,
  );
  expect(tenants).toEqual([{ id: expect.any(String), simulated: true }]);
  const operator = visitor.in(tenants[0]);

  const { nodes: users } = await operator.run(
    "{ userSummaries { nodes { ageFlag eer { value } } } }",
  );
  expect(users.filter(({ eer }) => eer).length).toBeGreaterThanOrEqual(20);
  expect(users.map(({ ageFlag }) => ageFlag)).toEqual(
    expect.arrayContaining(["LIKELY_MINOR", "LIKELY_ADULT"]),
  );
  expect((await operator.run("{ activity { total { locks } } }")).total.locks).toBeGreaterThan(0);

  const id = await operator.run("mutation { stageTakeover }");
  const state = async () => (await operator.run(`{ session(id: "${id}") { state } }`)).state;
  expect(await state()).toBe("ALLOW");
  await vi.waitUntil(async () => (await state()) === "LOCK", { timeout: 60_000, interval: 500 });
  expect(await stop("SIGINT")).toBe(0);
}, 300_000);
