import { MIN_COHORT } from "@stillme/ml/core";
import { expect, test } from "vitest";
import { startWorker } from "../../dist/jobs/worker.js";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const active = (models) => models.filter(({ status }) => status === "ACTIVE");
const spacesOf = (bank) =>
  bank.sql("SELECT status, cardinality(cohort) AS people FROM shared_spaces ORDER BY id");

async function enrollOthers(bank, from, to) {
  for (let person = from; person <= to; person++)
    await bank.enroll({ person, user: `user-${person}` });
}

test("a user refits at their next session as the tenant grows, and keeps the solo model", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  await bank.enroll({ person: 1 });
  await enrollOthers(bank, 2, MIN_COHORT);
  expect(await spacesOf(bank)).toEqual([{ status: "ACTIVE", people: MIN_COHORT }]);
  expect(active(await bank.models())).toMatchObject([{ sharedSpaceId: null }]);

  const phone = await bank.signIn();
  await bank.trained();

  const [shared, solo] = active(await bank.models());
  expect(shared.sharedSpaceId).toEqual(expect.any(String));
  expect(solo.sharedSpaceId).toBeNull();
  expect((await phone.carry({ person: 1, seconds: 40 })).at(-1)).toBe("ALLOW");
  expect((await phone.scores())[0].modelVersionIds).toEqual([shared.id]);
  expect((await phone.carry({ person: 20, seconds: 60 })).at(-1)).toBe("LOCK");

  await enrollOthers(bank, MIN_COHORT + 1, 2 * MIN_COHORT);
  expect((await spacesOf(bank)).map(({ status }) => status)).toEqual(["RETIRED", "ACTIVE"]);

  await shop.enroll({ person: 1 });
  expect(active(await shop.models())).toMatchObject([{ sharedSpaceId: null }]);
});

test("a user's errors come from their later visits, and show no number without any", async () => {
  const bank = await app.newTenant();
  await enrollOthers(bank, 2, MIN_COHORT + 1);
  const rate = "{ value low high }";
  const fields = `activeModels { whyUnmeasured errors { eer ${rate} far ${rate} frr ${rate} detCurve { far frr } genuineTrials } }`;
  const visit = async (seconds) => {
    const phone = await bank.signIn({ enroll: true });
    await app.withJobsHeld(() => phone.carry({ person: 1, seconds }).then(() => phone.end()));
    await bank.trained();
    return (await bank.profile(fields)).activeModels;
  };
  expect(await visit(120)).toEqual([{ whyUnmeasured: "NO_LATER_DATA", errors: null }]);

  const [{ errors, whyUnmeasured }] = await visit(40);

  expect([whyUnmeasured, errors.genuineTrials]).toEqual([null, 30]);
  expect(errors.eer.value).toBeLessThan(0.4);
  expect(errors.eer.low).toBeLessThanOrEqual(errors.eer.value);
  expect(errors.eer.high).toBeGreaterThanOrEqual(3 / 30);
  expect([errors.detCurve[0], errors.detCurve.at(-1)]).toEqual([
    { far: 1, frr: 0 },
    { far: 0, frr: 1 },
  ]);
});

test("a version that does worse on the same trials stays a shadow, until it is promoted by hand", async () => {
  const bank = await app.newTenant();
  await enrollOthers(bank, 2, MIN_COHORT + 1);
  const visit = async (people) => {
    const phone = await bank.signIn({ enroll: true });
    await app.withJobsHeld(async () => {
      for (const [person, seconds] of people) await phone.carry({ person, seconds });
      await phone.end();
    });
    await bank.trained();
    return (await bank.models()).find(({ sharedSpaceId }) => sharedSpaceId);
  };
  await visit([[1, 120]]);
  const harmless = await visit([[1, 60]]);
  expect(harmless).toMatchObject({
    status: "ACTIVE",
    comparison: { candidateEer: expect.any(Number) },
  });

  // Everyone else has a turn with the phone before its owner gets it back.
  const poisoned = await visit([
    [2, 60],
    [3, 60],
    [4, 60],
    [5, 60],
    [1, 90],
  ]);

  expect(poisoned.status).toBe("SHADOW");
  expect(poisoned.comparison.candidateEer).toBeGreaterThan(poisoned.comparison.activeEer);
  expect(await bank.profile("activeModels { id }")).toEqual({
    activeModels: [{ id: harmless.id }],
  });
  await bank.run("mutation ($id: ID!) { activateModelVersion(id: $id) { id } }", poisoned);
  expect(await bank.profile("activeModels { id }")).toEqual({
    activeModels: [{ id: poisoned.id }],
  });
});

test("three earlier versions are kept, and a rollback scores with the one chosen", async () => {
  const bank = await app.newTenant();
  for (let visit = 0; visit < 6; visit++) {
    const phone = await bank.signIn({ enroll: true });
    await phone.carry({ person: 1, seconds: visit === 0 ? 70 : 10 });
    await phone.end();
    await bank.trained();
  }
  const models = await bank.models();
  expect(models.map(({ status }) => status)).toEqual(["ACTIVE", "RETIRED", "RETIRED", "RETIRED"]);

  await bank.run("mutation ($id: ID!) { activateModelVersion(id: $id) { id } }", models[2]);
  await bank.endEnrollment();
  await bank.trained();

  const phone = await bank.signIn();
  await phone.carry({ person: 1, seconds: 10 });
  expect((await phone.scores())[0].modelVersionIds).toEqual([models[2].id]);
});

test("a phone without a gyroscope enrolls and is scored without one", async () => {
  const bank = await app.newTenant();
  await bank.enroll({ act: (phone) => phone.carry({ person: 1, seconds: 120, gyroscope: false }) });

  const states = await (await bank.signIn()).carry({ person: 1, seconds: 40, gyroscope: false });

  expect(active(await bank.models())).toMatchObject([{ context: "moving-no-gyro" }]);
  expect(states.at(-1)).toBe("ALLOW");
});

test("a job waits for a worker, and one queued before a reset trains nothing", async () => {
  const bank = await app.newTenant();
  await app.worker.close();
  for (const user of ["ada", "bob"]) {
    await (await bank.signIn({ user, enroll: true })).carry({ person: 1, seconds: 70 });
  }
  await bank.run(
    'mutation { resetProfile(input: {user: "bob", device: "ada-phone"}) { training } }',
  );
  expect(await bank.profile("training")).toEqual({ training: true });

  app.worker = await startWorker(app.services);
  await bank.trained();

  expect(await bank.models()).toHaveLength(1);
  expect(await bank.models({ user: "bob" })).toEqual([]);
});

test("a profile's samples stay bounded however long it enrolls", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn({ enroll: true, clock: "SAMPLE" });
  await phone.carry({ person: 1, seconds: 70, activity: "sitting" });
  await phone.carry({ person: 1, seconds: 400, rateHz: 500, batchSeconds: 20 });
  await phone.end();
  await bank.trained();

  const [{ bytes }] = await bank.sql(
    "SELECT sum(length(sealed_samples))::int AS bytes FROM vouched_samples",
  );
  expect(bytes).toBeGreaterThan(1.5 * 2 ** 20);
  expect(bytes).toBeLessThan(2.01 * 2 ** 20);
  expect(
    active(await bank.models())
      .map(({ context }) => context)
      .sort(),
  ).toEqual(["moving", "still"]);
});
