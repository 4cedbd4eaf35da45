import { HOLD_BACK_MS, LEARNED_SHARE } from "@stillme/ml/core";
import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
/** Ada enrolled as person 1. After an injury she walks as this one does. */
const LIMPING = 7;
const THIEF = 2;

const learnedOf = (bank) =>
  bank.sql("SELECT origin FROM vouched_samples WHERE origin <> 'ENROLLMENT'");
const amountOf = async (bank) =>
  (await bank.profile("activeModels { amount }")).activeModels[0].amount;

async function challengedOwner({ passing = true } = {}) {
  const bank = await app.newTenant();
  await bank.enroll({ seconds: 240 });
  const phone = await bank.signIn();
  // She passes each challenge as it comes, and is in one more when the test takes over.
  for (let challenges = 0; challenges < 12 && phone.sequence < 200; ) {
    const [state] = await phone.carry({ person: LIMPING, seconds: 2.6 });
    phone.pass(1);
    if (state === "CHALLENGE" && ++challenges < 12 && passing) await phone.reportChallenge(true);
    else if (state === "CHALLENGE") break;
  }
  return { bank, phone, enrolled: await amountOf(bank) };
}

async function afterHoldBack(bank) {
  app.advance(HOLD_BACK_MS);
  await app.sweep(bank);
  await bank.trained();
}

test("after a passed challenge and a wait, the owner's new walk is allowed and a thief still locks", async () => {
  const { bank, phone, enrolled } = await challengedOwner();
  await phone.reportChallenge(true);
  await app.sweep(bank);
  await bank.trained();
  expect(await amountOf(bank)).toBe(enrolled);

  await afterHoldBack(bank);

  expect(await amountOf(bank)).toBeGreaterThan(enrolled);
  const later = await bank.signIn();
  expect((await later.carry({ person: LIMPING, seconds: 60 })).at(-1)).toBe("ALLOW");
  expect((await later.carry({ person: THIEF, seconds: 90 })).at(-1)).toBe("LOCK");
});

test("what is learned stays a small share, however often the owner passes", async () => {
  const { bank, phone, enrolled } = await challengedOwner();
  for (let round = 0; round < 3; round++) {
    await phone.reportChallenge(true);
    await phone.carry({ person: 1, seconds: 100, batchSeconds: 50 });
  }
  await afterHoldBack(bank);

  expect(await learnedOf(bank)).toContainEqual({ origin: "AFTER_CHALLENGE" });
  const share = 1 - enrolled / (await amountOf(bank));
  expect(share).toBeGreaterThan(0.9 * LEARNED_SHARE);
  expect(share).toBeLessThanOrEqual(LEARNED_SHARE + 1e-9);
});

test("a code sent to the same phone clears the doubt, but teaches nothing and lowers no weight", async () => {
  const { bank, phone } = await challengedOwner({ passing: false });
  const weights = await bank.weights();

  expect(await phone.reportChallenge(true, "CODE_TO_PHONE")).toMatchObject({ state: "UNKNOWN" });
  await phone.carry({ person: 1, seconds: 20 });

  expect([await learnedOf(bank), await bank.weights()]).toEqual([[], weights]);
  await expect(bank.updatePolicy({ trustedMethods: ["CODE_TO_PHONE"] })).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
});

test.each([
  ["fails a challenge", (phone) => phone.reportChallenge(false)],
  [
    "is marked as fraud",
    (phone) =>
      phone.tenant.run("mutation ($id: ID!) { markAsFraud(id: $id) { id } }", { id: phone.id }),
  ],
])("a session that later %s is taken out of the profile and its models", async (_, expose) => {
  const { bank, phone, enrolled } = await challengedOwner();
  await phone.reportChallenge(true);
  await afterHoldBack(bank);

  await expose(phone);
  expect(await amountOf(bank)).toBe(enrolled);
  expect(await phone.session("state")).toEqual({ state: "LOCK" });
  await phone.reportChallenge(true);
  await phone.reportChallenge(true);
  await afterHoldBack(bank);

  expect(await learnedOf(bank)).toEqual([]);
  expect(Math.max(...(await bank.models()).map(({ amount }) => amount))).toBe(enrolled);
});

test("a thief who was locked out adds nothing when the owner unlocks, and fraud needs a trusted method", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  await phone.carry({ person: THIEF, seconds: 60 });

  await phone.reportChallenge(true);

  expect(await learnedOf(bank)).toEqual([]);
  await bank.run("mutation ($id: ID!) { markAsFraud(id: $id) { id } }", { id: phone.id });
  await expect(phone.reportChallenge(true, "CODE_TO_PHONE")).rejects.toMatchObject({
    code: "METHOD_NOT_TRUSTED",
  });
});

test("a thief who snatches a phone that was just verified adds nothing", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  await phone.reportChallenge(true);

  await phone.carry({ person: THIEF, seconds: 3, batchSeconds: 1 });
  expect(await learnedOf(bank)).toHaveLength(3);
  await (await bank.signIn()).carry({ person: THIEF, seconds: 30 });

  expect(await learnedOf(bank)).toEqual([]);
});

test("an impostor who never passes adds no sample and lowers no weight, however they go on", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const profile = async () => [(await bank.tables()).vouched_samples, await bank.models()];
  const [before, weights] = [await profile(), await bank.weights()];

  for (let restart = 0; restart < 12; restart++) {
    const phone = await bank.signIn({ enroll: restart % 2 === 0 });
    await phone.carry({ person: THIEF, seconds: restart < 4 ? 3 : 120, batchSeconds: 60 });
    await phone.swipe({ person: THIEF, seconds: 20 });
    await bank.run(
      'mutation { rankFeatures(input: {user: "ada", ranking: [WIFI, GPS, LIGHT, ACCELEROMETER]}) { revision } }',
    );
    if (restart % 4 === 3) await phone.reportChallenge(false);
    await afterHoldBack(bank);
  }

  expect(await profile()).toEqual(before);
  for (const [feature, now] of Object.entries(await bank.weights())) {
    if (now.weight) expect(now.weight).toBeGreaterThanOrEqual(weights[feature].weight);
  }
});
