import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const DAY = 24 * 3_600_000;
const ENROLLMENT = "enrollment { visits endReason progress { signal context collected needed } }";
const enrollmentOf = async (bank, profile) => (await bank.profile(ENROLLMENT, profile)).enrollment;

test("short visits add up to a first model, which does not end the enrollment", async () => {
  const bank = await app.newTenant();
  const visit = async () => {
    const phone = await bank.signIn({ enroll: true });
    const states = await phone.carry({ person: 1, seconds: 40 });
    await phone.end();
    await bank.trained();
    return new Set(states);
  };

  await visit();
  expect(await bank.models()).toEqual([]);
  expect(await enrollmentOf(bank)).toEqual({
    visits: 1,
    endReason: null,
    progress: [
      { signal: "MOTION", context: "moving", collected: expect.closeTo(39.68), needed: 60 },
    ],
  });

  await visit();
  expect(await visit()).toEqual(new Set(["LEARNING"]));
  expect((await bank.models())[0]).toMatchObject({
    status: "ACTIVE",
    sharedSpaceId: null,
    amount: expect.closeTo(119.04),
  });
  expect(await enrollmentOf(bank)).toMatchObject({ visits: 3, endReason: null });
  expect((await bank.signIn()).stateAtStart).toBe("UNKNOWN");
});

test("exactly 60 s of motion train a first model, during the visit", async () => {
  const bank = await app.newTenant();
  await (await bank.signIn({ enroll: true })).carry({ person: 1, seconds: 60 });
  await bank.trained();
  expect(await bank.models()).toMatchObject([{ status: "ACTIVE" }]);
});

test("an ordinary login teaches nothing", async () => {
  const bank = await app.newTenant();
  await (await bank.signIn({ enroll: true })).end();
  await (await bank.signIn()).carry({ person: 2, seconds: 120, batchSeconds: 60 });

  expect(await enrollmentOf(bank)).toMatchObject({ visits: 1, progress: [] });
  expect(await bank.sql("SELECT FROM vouched_samples")).toEqual([]);
});

test("once the backend ends the enrollment, the running visit is scored and enroll does nothing", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn({ enroll: true });
  await phone.carry({ person: 1, seconds: 120, batchSeconds: 60 });
  expect(await bank.endEnrollment()).toEqual({ endReason: "BACKEND" });
  await bank.trained();
  const enrollment = await enrollmentOf(bank);

  expect((await phone.carry({ person: 1, seconds: 40 })).at(-1)).toBe("ALLOW");
  const thief = await bank.signIn({ enroll: true });
  expect((await thief.carry({ person: 2, seconds: 60 })).at(-1)).toBe("LOCK");
  expect(await enrollmentOf(bank)).toEqual(enrollment);
});

test("an enrollment ends after 10 visits, but only once there is a model", async () => {
  const bank = await app.newTenant();
  for (let visit = 0; visit < 11; visit++) await (await bank.signIn({ enroll: true })).end();
  const phone = await bank.signIn({ enroll: true });
  await phone.carry({ person: 1, seconds: 70 });
  await bank.trained();
  expect(await enrollmentOf(bank)).toMatchObject({ visits: 12, endReason: null });

  await phone.end();

  expect(await enrollmentOf(bank)).toMatchObject({ visits: 12, endReason: "VISITS" });
});

test("an enrollment with a model ends after 14 days, and one without stays open", async () => {
  const bank = await app.newTenant();
  await (await bank.signIn({ enroll: true })).carry({ person: 1, seconds: 70 });
  await bank.signIn({ user: "bob", enroll: true });
  await bank.trained();
  app.advance(14 * DAY);

  await app.sweep(bank);

  expect(await enrollmentOf(bank)).toMatchObject({ endReason: "TIME" });
  expect(await enrollmentOf(bank, { user: "bob" })).toMatchObject({ endReason: null });
});

test("nothing enrolls while the user has open doubt on any device", async () => {
  const bank = await app.newTenant();
  const tablet = await bank.signIn({ device: "tablet", enroll: true });
  const phone = await bank.signIn();
  await phone.reportChallenge(false);

  await tablet.carry({ person: 2, seconds: 20 });
  const laptop = await bank.signIn({ device: "laptop", enroll: true });

  expect(await enrollmentOf(bank, { device: "tablet" })).toMatchObject({ progress: [] });
  expect(await enrollmentOf(bank, { device: "laptop" })).toBeNull();
  expect(await laptop.session()).toMatchObject({ enrolling: false, verifiedUntil: null });
  await phone.reportChallenge(true);
  expect(await (await bank.signIn({ device: "laptop", enroll: true })).session()).toMatchObject({
    enrolling: true,
  });
});

test("a new device inherits no trust, says so, and raises an event", async () => {
  const bank = await app.newTenant();
  await bank.enroll();

  const session = await (await bank.signIn({ device: "tablet" })).session();

  expect(session.state).toBe("LEARNING");
  expect(session.reasons).toContain("This is a new device for the user, and it inherits no trust.");
  expect(await bank.events("NEW_DEVICE")).toMatchObject([
    { user: { id: "ada" }, device: { id: "tablet" } },
  ]);
});

test("resetProfile starts over, is audited, and leaves doubt open", async () => {
  const bank = await app.newTenant();
  await bank.enroll({ person: 1 });
  const phone = await bank.signIn();
  await phone.reportChallenge(false);

  const reset = await bank.run(
    'mutation { resetProfile(input: {user: "ada", device: "ada-phone"}) { openDoubt } }',
  );

  expect(reset).toEqual({ openDoubt: "LOCK" });
  expect(await bank.models()).toEqual([]);
  const { nodes: keys } = await bank.run("{ secretKeys { nodes { id } } }");
  expect(await bank.events("PROFILE_RESET")).toMatchObject([{ secretKeyId: keys[0].id }]);
  await phone.reportChallenge(true);
  await bank.enroll({ person: 2 });
  expect((await (await bank.signIn()).carry({ person: 2, seconds: 40 })).at(-1)).toBe("ALLOW");
});

test("an enrolling visit that fails a challenge is taken out of the profile, and the others stay", async () => {
  const bank = await app.newTenant();
  const visit = async (person) => {
    const phone = await bank.signIn({ enroll: true });
    await phone.carry({ person, seconds: 70 });
    await bank.trained();
    return phone;
  };
  await (await visit(1)).end();
  const { progress } = await enrollmentOf(bank);
  const thief = await visit(2);

  await thief.reportChallenge(false);
  await bank.trained();

  const [{ collected }] = progress;
  expect((await enrollmentOf(bank)).progress).toMatchObject([
    { collected: expect.closeTo(collected) },
  ]);
  const models = await bank.models();
  expect(models[0]).toMatchObject({ status: "ACTIVE", amount: expect.closeTo(collected) });
  expect(Math.max(...models.map(({ amount }) => amount))).toBeCloseTo(collected);
});

test("withdrawing consent trains nothing more", async () => {
  const bank = await app.newTenant();
  await app.withJobsHeld(async () => {
    await (await bank.signIn({ enroll: true })).carry({ person: 1, seconds: 80 });
    await bank.run('mutation { saveUser(input: {user: "ada", consent: false}) { id } }');
  });
  await bank.trained();

  expect(await bank.models()).toEqual([]);
});
