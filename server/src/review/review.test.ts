import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const act = (client, action, { id }) =>
  client.run(`mutation { ${action}(id: "${id}") { state verifiedUntil review { status } } }`);
const queue = async (bank, status = "OPEN") =>
  (await bank.run(`{ reviews(status: ${status}) { nodes { state session { id } } } }`)).nodes;
const activity = (bank) =>
  bank.run(`{ activity(period: HOUR) {
    total { sessions guarded locks falseChallenges undecided frauds } falseChallengeRate { value low high } highestRate { value }
    steps { locks } } }`);

test("a takeover enters the queue, and marking it as the owner counts as a false challenge", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  for (let visit = 0; visit < 3; visit++) await (await bank.signIn()).end();
  const phone = await bank.signIn();
  await phone.carry({ person: 2, seconds: 60 });
  expect(await queue(bank)).toEqual([{ state: "LOCK", session: { id: phone.id } }]);
  expect(await activity(bank)).toMatchObject({
    total: { undecided: 1 },
    falseChallengeRate: { value: 0 },
    highestRate: { value: 0.25 },
  });

  const marked = await act(bank, "markAsOwner", phone);

  expect(marked).toMatchObject({ state: "LOCK", review: { status: "OWNER" } });
  expect(await queue(bank)).toEqual([]);
  const { steps, ...sums } = await activity(bank);
  expect(sums).toEqual({
    total: { sessions: 5, guarded: 4, locks: 1, falseChallenges: 1, undecided: 0, frauds: 0 },
    highestRate: { value: 0.25 },
    // Wilson's interval for 1 of 4.
    falseChallengeRate: {
      value: 0.25,
      low: expect.closeTo(0.0456, 3),
      high: expect.closeTo(0.6994, 3),
    },
  });
  expect([steps.length, steps.filter(({ locks }) => locks).length]).toEqual([60, 1]);
  app.advance(3_600_000);
  expect(await activity(bank)).toMatchObject({ total: { sessions: 0 }, falseChallengeRate: null });
});

test("fraud locks the user's sessions on every device, also those that start later", async () => {
  const bank = await app.newTenant();
  const tablet = await bank.signIn({ device: "tablet" });
  const before = await bank.signIn({ device: "old-phone" });
  await before.end();
  const bystander = await bank.signIn({ user: "bob" });
  const phone = await bank.signIn();

  expect(await act(bank, "markAsFraud", phone)).toMatchObject({ review: { status: "FRAUD" } });

  expect(await tablet.session("state causes")).toEqual({ state: "LOCK", causes: ["FRAUD"] });
  expect((await bank.events("STATE_CHANGED")).map(({ sessionId }) => sessionId)).toEqual([
    tablet.id,
    phone.id,
  ]);
  expect((await bank.signIn({ device: "old-phone" })).stateAtStart).toBe("LOCK");
  expect(await queue(bank)).toEqual([]);
  expect(await bystander.session("state")).toEqual({ state: "LEARNING" });
});

test("an analyst's lock holds against a code sent to the phone, and an unlock verifies nobody", async () => {
  const bank = await app.newTenant();
  const analyst = await bank.newMember("ANALYST");
  const phone = await bank.signIn();
  await expect(act(analyst, "markAsOwner", phone)).rejects.toMatchObject({
    code: "REVIEW_NOT_FOUND",
  });

  expect(await act(analyst, "lockSession", phone)).toMatchObject({ state: "LOCK" });
  await expect(phone.reportChallenge(true, "CODE_TO_PHONE")).rejects.toMatchObject({
    code: "METHOD_NOT_TRUSTED",
  });

  expect(await act(analyst, "unlockSession", phone)).toEqual({
    state: "LEARNING",
    verifiedUntil: null,
    review: { status: "OPEN" },
  });
});

test("a passed challenge answers a review and new doubt reopens it, and only the models' doubts count as false", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn();
  await phone.reportChallenge(false);
  await phone.reportChallenge(true);
  expect([await queue(bank), await queue(bank, "PASSED")]).toMatchObject([[], [{ state: "LOCK" }]]);

  expect(await activity(bank)).toMatchObject({ total: { locks: 1, falseChallenges: 0 } });

  await phone.reportChallenge(false);

  expect(await queue(bank)).toHaveLength(1);
});
