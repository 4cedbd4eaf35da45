import { weighEvidence } from "@stillme/ml/core";
import { NETWORKS } from "@stillme/ml/deep/on-device";
import { packSamples, unpackSamples } from "@stillme/schema";
import { startWorker } from "@stillme/server";
import { decodeJwt } from "jose";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { freshMotion } from "../testing/test-phone.js";

const app = useTestApp({ STILLME_BACKEND: "wasm" });
const JOBS =
  "{ trainingJobs { nodes { id family status progress attempts backend profile { user { id } } } } }";
const until = (condition) => vi.waitUntil(condition, 100_000);
const jobsOf = async (tenant) => (await tenant.run(JOBS)).nodes;

async function restartWorker(budget) {
  await app.worker.close();
  app.worker = await startWorker({
    ...app.services,
    config: { ...app.config, networks: { ...app.config.networks, ...(budget && { budget }) } },
  });
}

// The tests share one profile, which would know the same take for a copy.
let lastTake = 100;

/** Sends a walk, and lets the worker catch up after each batch. */
async function walk(phone, person, batches) {
  for (let batch = 0; batch < batches; batch++) {
    await phone.carry({ person, seconds: 5, take: ++lastTake });
    await until(
      async () => (await bank.sql("SELECT FROM batches WHERE unscored IS NOT NULL")).length === 0,
    );
  }
}

async function refit(profile) {
  await bank.trained();
  await (await bank.signIn(profile)).end();
}

let bank;
beforeAll(async () => {
  bank = await app.newTenant();
  await bank.enroll({ seconds: 70 });
  for (const person of [2, 3, 4])
    await bank.enroll({ person, seconds: 70, user: `user-${person}` });
  await bank.updatePolicy({ shadowFamilies: ["cnn"] });
  await refit();
  await bank.trained();
});

const networkOf = async () => (await bank.models()).find(({ family }) => family === "cnn");

test("a worker trains the policy's networks, and says on what", async () => {
  expect(await networkOf()).toMatchObject({ status: "ACTIVE", context: "moving" });
  expect((await jobsOf(bank)).at(-1)).toMatchObject({
    family: "cnn",
    status: "DONE",
    progress: 1,
    backend: expect.stringMatching(/^wasm/),
    profile: { user: { id: "ada" } },
  });
});

test("a shadow family has its own detector, and no part in the decision", async () => {
  await bank.updatePolicy({ family: "standard", shadowFamilies: ["cnn"] });
  const phone = await bank.signIn({ enroll: true });

  await walk(phone, 1, 3);

  expect(await phone.session("shadowStates { family }")).toEqual({
    shadowStates: [{ family: "cnn" }],
  });
  const scores = await phone.scores();
  expect(scores).toHaveLength(3);
  expect(scores.flatMap(({ modelVersionIds }) => modelVersionIds)).not.toContain(
    (await networkOf()).id,
  );
});

test("the chosen family decides, from the batch after", async () => {
  await bank.updatePolicy({ family: "cnn", shadowFamilies: [] });
  const phone = await bank.signIn({ enroll: true });

  await walk(phone, 1, 3);

  const { id } = await networkOf();
  expect((await phone.scores()).map(({ modelVersionIds }) => modelVersionIds.includes(id))).toEqual(
    [true, true],
  );
});

test("the comparison counts each family's users and sessions in its present role", async () => {
  const cnnAs = async (policy) => {
    await bank.updatePolicy(policy);
    const rows = await bank.run(`{ familyComparison {
      family signal role usersSampled usersWithModel sessionsScored sessionsChallenged } }`);
    return rows.filter(({ signal }) => signal === "MOTION");
  };
  const counts = { usersSampled: 4, sessionsScored: 1, sessionsChallenged: 0 };

  expect(await cnnAs({ family: "standard", shadowFamilies: ["cnn"] })).toMatchObject([
    { family: "standard", role: "ACTIVE", usersWithModel: 4 },
    { family: "cnn", role: "SHADOW", usersWithModel: 1, ...counts },
  ]);
  expect(await cnnAs({ family: "cnn", shadowFamilies: [] })).toMatchObject([
    { family: "standard", role: "STAND_IN" },
    { family: "cnn", role: "ACTIVE", ...counts },
  ]);
});

test("a device that can run the network gets it, and scores as the worker did", async () => {
  await bank.updatePolicy({ family: "cnn", onDeviceScoring: true });
  const phone = await bank.signIn({ enroll: true });
  const download = async (families) =>
    decodeJwt(
      await phone.run("query ($families: [String!]) { deviceModel(families: $families) }", {
        families,
      }),
    );
  const samples = unpackSamples(
    packSamples({ motion: freshMotion({ person: 1, seconds: 9, take: ++lastTake }) }),
  );
  await phone.play(samples);
  const delivered = "SELECT evidence FROM worker_evidence WHERE session_id = $1";
  const { evidence } = await until(async () => (await bank.sql(delivered, [phone.id]))[0]);

  const { models } = await download(["cnn"]);
  const model = Buffer.from(models["cnn/motion:moving"], "base64url");
  const cnn = NETWORKS.find(({ name }) => name === "cnn");
  const [onDevice] = await weighEvidence(cnn, [{ model, space: null, ...cnn.extract(samples) }]);

  const ratios = evidence.map(({ logLikelihoodRatio }) => logLikelihoodRatio);
  expect(new Set(ratios).size).toBeGreaterThan(3);
  expect(onDevice.map(({ logLikelihoodRatio }) => logLikelihoodRatio)).toEqual(
    ratios.map((ratio) => expect.closeTo(ratio, 4)),
  );
  expect(Object.keys((await download(["lstm"])).models)).toEqual(["motion:moving"]);
});

test("with no worker, standard stands in after 10 s and still locks a thief", async () => {
  await bank.updatePolicy({ family: "cnn" });
  await app.worker.close();
  onTestFinished(() => restartWorker());
  const phone = await bank.signIn({ enroll: true });

  const states = await phone.carry({ person: 2, seconds: 60, batchSeconds: 5, take: ++lastTake });

  expect([...states.slice(0, 2), states.at(-1)]).toEqual(["UNKNOWN", "UNKNOWN", "LOCK"]);
  await phone.reportChallenge(true);
});

test("a long job reports progress, outlives its worker, and can be canceled", async () => {
  const endless = { steps: 100_000, windowsPerStep: 12 };
  await restartWorker(endless);
  onTestFinished(() => restartWorker());
  await refit({ user: "user-2" });
  const inProgress = async () =>
    (await jobsOf(bank)).find(({ status, progress }) => status === "RUNNING" && progress > 0);
  const job = await until(inProgress);

  await app.worker.close();
  await bank.sql("UPDATE training_jobs SET progress = 0 WHERE id = $1", [job.id]);
  await restartWorker(endless);
  expect(await until(inProgress)).toMatchObject({ id: job.id, attempts: 1 });

  await bank.run("mutation ($id: ID!) { cancelTrainingJob(id: $id) { status } }", job);
  const active = "SELECT FROM pgboss.job WHERE name = 'train-networks' AND state = 'active'";
  await until(async () => (await app.services.dataSource.query(active)).length === 0);
  expect((await jobsOf(bank))[0]).toMatchObject({ id: job.id, status: "CANCELED" });
  expect((await bank.models({ user: "user-2" })).map(({ family }) => family)).not.toContain("cnn");
});

test("a tenant's later jobs rank behind any tenant's first", async () => {
  await bank.trained();
  await app.worker.close();
  onTestFinished(() => restartWorker());
  const { requestNetworks } = await import("../../dist/networks/training-jobs.js");
  await app.services.database.inTenant(bank.id, async (tx) => {
    for (const { id } of await tx.query("SELECT id FROM profiles")) await requestNetworks(tx, id);
  });

  const queued = await app.services.jobs.take("train-networks", 10);
  const ranks = await app.services.dataSource.query(
    "SELECT priority FROM pgboss.job WHERE id = ANY($1) ORDER BY 1 DESC",
    [queued.map(({ id }) => id)],
  );
  expect(ranks.map(({ priority }) => priority)).toEqual([-1, -2, -3, -4]);
  for (const job of await jobsOf(bank))
    await bank.run("mutation ($id: ID!) { cancelTrainingJob(id: $id) { id } }", job);
});

test("a family or a backend that does not exist is refused", async () => {
  await expect(bank.updatePolicy({ family: "other" })).rejects.toMatchObject({ field: "family" });
  const config = { ...app.config, networks: { backend: "cuda" } };
  await expect(startWorker({ ...app.services, config })).rejects.toThrow(
    "the cuda backend is not available",
  );
});
