import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { simulateMotion } from "@stillme/ml/offline";
import { Stillme } from "@stillme/sdk/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { TestClient } from "../server/src/testing/test-client.js";
import { createTestDatabase, onPostgres } from "../server/src/testing/test-database.js";
import { packed, SUBMIT } from "../server/src/testing/test-phone.js";
import { commandLine } from "./testing/cli.js";
import { examplesIn } from "./testing/docs.js";

async function newInstallation() {
  const { folder, environment, drop } = await createTestDatabase();
  onTestFinished(drop);
  const cli = commandLine(folder, { ...environment, STILLME_DATA: folder, TMPDIR: folder });
  if (onPostgres) await cli.json("migrate");
  return { ...cli, folder };
}

test("the README's commands lead to a first lock", async () => {
  const { json, start } = await newInstallation();
  const server = await start("serve", "--port", "0", ...(onPostgres ? ["--no-worker"] : []));
  if (onPostgres) await start("worker", "--backend", "wasm");
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await (await fetch(`${server.url}/stillme.js`)).text()).toContain("holdLoginTiming");

  const example = examplesIn("README.md", "sh").find((code) => code.includes("stillme replay"));
  let result;
  for (const line of example.trim().split("\n")) {
    const command = line
      .replace(/^npx stillme | *#.*/g, "")
      .replace("http://127.0.0.1:4000", server.url)
      .replace("<the secret key>", result?.secretKey);
    result = { ...result, ...(await json(...command.split(" "))) };
  }

  expect(result).toMatchObject({
    owners: 5,
    takeovers: 5,
    lockEventsReceived: result.takeoversLocked,
  });
  expect(result.takeoversLocked).toBeGreaterThanOrEqual(4);
  expect(result.ownerRecordingsChallenged / result.ownerRecordings).toBeLessThanOrEqual(0.15);
  expect(await server.stop("SIGTERM")).toBe(0);
});

test("import adds people with their ages, once", async () => {
  const { json, start, folder } = await newInstallation();
  const { secretKey } = await json("tenant", "create", "bank");
  const { url } = await start("serve", "--port", "0");
  await json("simulate", "set", "--people", "3");
  const manifest = join(folder, "set", "recordings.csv");
  const [header, ...rows] = (await readFile(manifest, "utf8")).trim().split("\n");
  const ageOf = (row) =>
    ({ "simulated-01": "7.5", "simulated-02": "adult" })[row.split(",")[0]] ?? "";
  await writeFile(
    manifest,
    [`${header},age`, ...rows.map((row) => `${row},${ageOf(row)}`)].join("\n"),
  );
  const importSet = () => json("import", "set", "--url", url, "--key", secretKey);

  expect(await importSet()).toMatchObject({
    imported: 3,
    skipped: 0,
    minorsNeeded: 9,
    adultsNeeded: 9,
  });
  expect(await importSet()).toMatchObject({ imported: 0, skipped: 3 });
  const { user } = await new Stillme({ url, secretKey }).request(
    '{ user(id: "import-set-simulated-01") { age ageGroup } }',
  );
  expect(user).toEqual({ age: 7.5, ageGroup: "MINOR" });
});

test("after kill -9 during ingest, every acknowledged batch is there, and a listener resumes", async () => {
  const { json, start } = await newInstallation();
  const { secretKey } = await json("tenant", "create", "bank");
  const { url, stop } = await start("serve", "--port", "0");
  const bank = new Stillme({ url, secretKey });
  const login = (user) =>
    bank.startSession({ user, device: user, consent: true, enroll: true, clock: "SAMPLE" });
  const grants = await Promise.all(["a", "b", "c", "d", "e", "f"].map(login));
  const locks = bank.lockEvents({ after: "0" });
  onTestFinished(() => locks.return());
  const witness = (await login("witness")).session.id;
  await bank.reportChallenge({ sessionId: witness, passed: false });
  expect((await locks.next()).value).toMatchObject({ state: "LOCK" });

  const send = (token, sequence, person) => {
    const motion = simulateMotion({
      person,
      activity: "walking",
      seconds: 3,
      take: sequence,
      start: 3000 * sequence,
    });
    return new TestClient(url, token).run(SUBMIT, {
      input: { sequence, packed: packed({ motion }) },
    });
  };
  const acknowledged = [];
  const sending = grants.map(async ({ token }) => {
    for (let sequence = 1; sequence <= 1_000; sequence++) {
      await send(token, sequence, 1);
      if (acknowledged.push({ token, sequence }) === 150) void stop("SIGKILL");
    }
  });
  const outcomes = await Promise.allSettled(sending);
  await stop("SIGKILL");
  await start("serve", "--port", new URL(url).port);

  expect(outcomes.map(({ status }) => status)).not.toContain("fulfilled");
  expect(acknowledged.length).toBeGreaterThanOrEqual(150);
  // Only a batch that is there can conflict with other samples under its name.
  for (const { token, sequence } of acknowledged) {
    await expect(send(token, sequence, 2)).rejects.toMatchObject({ code: "BATCH_CONFLICT" });
  }
  await bank.reportChallenge({ sessionId: witness, passed: true });
  expect((await locks.next()).value).toMatchObject({
    previousState: "LOCK",
    user: { id: "witness" },
  });

  // The samples themselves are there too: each profile trains on all that it collected.
  for (const user of ["a", "f"]) {
    const { progress } = await bank.endEnrollment({ user, device: user });
    await vi.waitFor(async () => {
      const query = `{ profile(user: "${user}", device: "${user}") { modelVersions(first: 1) { nodes { amount } } } }`;
      const { nodes } = (await bank.request(query)).profile.modelVersions;
      expect(nodes).toEqual([{ amount: expect.closeTo(progress[0].collected) }]);
    }, 60_000);
  }
});

test.skipIf(onPostgres)(
  "a second server on the same data folder is refused, and the first goes on",
  async () => {
    const { stillme, start } = await newInstallation();
    const { url } = await start("serve", "--port", "0");

    const second = await stillme("serve", "--port", "0");

    expect(second).toMatchObject({
      failed: true,
      stderr: expect.stringContaining(`in use by the server at ${url}`),
    });
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
  },
);

test("a failure is one clear line", async () => {
  const { stillme, json, start } = await newInstallation();
  const { url, stop } = await start("serve", "--port", "0");
  await json("simulate", "simulated", "--people", "1");
  const replay = () => stillme("replay", "simulated", "--url", url, "--key", "stillme_sk_wrong");

  expect(await replay()).toMatchObject({
    failed: true,
    stderr: "error: The key or token is unknown or revoked.\n",
  });
  await stop("SIGTERM");
  expect(await replay()).toMatchObject({
    failed: true,
    stderr: `error: No Stillme server answers at ${url}.\n`,
  });
});
