import { describe, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();

test("an action proceeds on ALLOW or while verified, and each answer is kept", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  const decisions = [];
  const ask = async (reference) => decisions.push((await phone.assess({ reference })).decision);

  await ask("pay-1");
  await phone.carry({ person: 1, seconds: 40 });
  await ask("pay-2");
  await phone.carry({ person: 2, seconds: 60 });
  await ask("pay-3");
  await phone.reportChallenge(true);
  await ask("pay-3");

  expect(decisions).toEqual(["STEP_UP", "PROCEED", "STEP_UP", "PROCEED"]);
  expect((await phone.session("assessments { nodes { action } }")).assessments.nodes).toHaveLength(
    4,
  );
  expect(
    await bank.run('{ assessments(reference: "pay-3") { nodes { sessionId state verified } } }'),
  ).toEqual({
    nodes: [
      { sessionId: phone.id, state: "UNKNOWN", verified: true },
      { sessionId: phone.id, state: "LOCK", verified: false },
    ],
  });
});

describe("monitor mode", () => {
  async function monitoredTakeover() {
    const bank = await app.newTenant();
    await bank.updatePolicy({ mode: "MONITOR" });
    await bank.enroll();
    const phone = await bank.signIn();
    return { bank, phone, states: await phone.carry({ person: 2, seconds: 60 }) };
  }

  test("the decision is recorded, and the app sees no challenge or lock", async () => {
    const { bank, phone, states } = await monitoredTakeover();

    expect(new Set(states)).toEqual(new Set(["UNKNOWN"]));
    expect(await phone.session("state decidedState")).toEqual({
      state: "UNKNOWN",
      decidedState: "LOCK",
    });
    expect(await phone.assess()).toMatchObject({
      decision: "PROCEED",
      recordedDecision: "STEP_UP",
      state: "LOCK",
    });
    expect((await phone.scores()).at(-1).state).toBe("LOCK");
    expect((await bank.events("STATE_CHANGED")).at(-1)).toMatchObject({
      state: "LOCK",
      monitored: true,
    });

    await bank.updatePolicy({ mode: "ENFORCE" });
    const other = await bank.signIn({ user: "bob" });
    await other.reportChallenge(false);
    const first = await bank
      .subscribe('subscription { lockEvents(after: "0") { sessionId } }')
      .next();
    expect(first).toEqual({ sessionId: other.id });
  });

  test("monitored doubt lasts until a strong login", async () => {
    const { bank } = await monitoredTakeover();
    expect(await (await bank.signIn()).session("decidedState")).toEqual({ decidedState: "LOCK" });
    expect(await (await bank.signIn({ enroll: true })).session("decidedState")).toEqual({
      decidedState: "UNKNOWN",
    });
  });

  test("switching to enforce locks nobody for monitored doubt, but a failed challenge stands", async () => {
    const { bank, phone } = await monitoredTakeover();
    const failed = await bank.signIn({ user: "bob" });
    await failed.reportChallenge(false);

    await bank.updatePolicy({ mode: "ENFORCE" });

    expect([await phone.session("state"), await failed.session("state")]).toEqual([
      { state: "UNKNOWN" },
      { state: "LOCK" },
    ]);
  });
});
