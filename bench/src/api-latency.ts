import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { simulateMotion } from "@stillme/ml/offline";
import { type Api, SampleSender, Stillme } from "@stillme/sdk/node";

// How long a batch takes through a real server, with its worker idle and with every core training.

const PEOPLE = [1, 2, 3, 4, 5, 6];
const SECONDS = 30;
const BATCHES_PER_SECOND = 20;
const BATCH_SECONDS = 2.56;
const BUDGET_P99_MS = 100;
const BIN = fileURLToPath(new URL("../../cli/bin/stillme.js", import.meta.url));

const folder = await mkdtemp(join(tmpdir(), "stillme-bench-"));
const run = promisify(execFile);
const created = await run(process.execPath, [
  BIN,
  "tenant",
  "create",
  "bench",
  "--data",
  folder,
  "--json",
]);
const server = spawn(process.execPath, [BIN, "serve", "--port", "0", "--data", folder], {
  stdio: ["ignore", "pipe", "inherit"],
});
const url = /http:\/\/[\d.:]+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
const stillme = new Stillme({ url, secretKey: JSON.parse(created.stdout).secretKey });
let lastTake = 0;

async function openPhone(person: number, enroll = false) {
  const profile = { user: `simulated-${person}`, device: `phone-${person}` };
  const { token } = await stillme.startSession({
    ...profile,
    consent: true,
    enroll,
    clock: "SAMPLE",
  });
  const sender = new SampleSender({ url, token });
  let start = 0;
  const walk = async (seconds: number) => {
    const motion = simulateMotion({
      person,
      activity: "walking",
      seconds,
      start,
      take: ++lastTake,
    });
    start += 1000 * seconds;
    const began = performance.now();
    await sender.send({ motion });
    return performance.now() - began;
  };
  return { profile, walk };
}

const isTraining = async () =>
  (await stillme.request<Api.Query>("{ tenant { training } }")).tenant.training;

async function untilTrained(): Promise<void> {
  while (await isTraining()) await sleep(200);
}

/** Batches are sent on schedule, whether or not those before were answered. */
async function measure() {
  const phones = await Promise.all(PEOPLE.map((person) => openPhone(person)));
  const timings = Array.from({ length: SECONDS * BATCHES_PER_SECOND }, async (_, index) => {
    await sleep((1000 * index) / BATCHES_PER_SECOND);
    return phones[index % phones.length].walk(BATCH_SECONDS);
  });
  const sorted = (await Promise.all(timings)).sort((a, b) => a - b);
  const at = (share: number) => Number(sorted[Math.floor(share * sorted.length)].toFixed(1));
  return { "median ms": at(0.5), "p99 ms": at(0.99), "still training": await isTraining() };
}

try {
  for (const person of PEOPLE) {
    const { profile, walk } = await openPhone(person, true);
    for (const seconds of [60, 60]) await walk(seconds);
    await stillme.endEnrollment(profile);
  }
  await untilTrained();
  await Promise.all(PEOPLE.map((person) => openPhone(person)));
  await untilTrained();
  const idle = await measure();

  await stillme.request(
    'mutation { updatePolicy(input: {shadowFamilies: ["deepauthen"]}) { mode } }',
  );
  await untilTrained();
  const training = await measure();

  console.table({ "worker idle": idle, "training deepauthen": training });
  if (!training["still training"] || training["p99 ms"] > BUDGET_P99_MS) process.exitCode = 1;
} finally {
  server.kill();
  await once(server, "exit");
  await rm(folder, { recursive: true });
}
