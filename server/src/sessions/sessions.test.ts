import { describe, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { freshMotion, packed } from "../testing/test-phone.js";

const app = useTestApp();
const OWNER = 1;
const THIEF = 2;

async function enrolledBank() {
  const bank = await app.newTenant();
  await bank.enroll({ person: OWNER });
  return bank;
}

describe("deciding", () => {
  test("a tenant's first user is allowed, and a takeover is challenged and then locked", async () => {
    const bank = await enrolledBank();
    const phone = await bank.signIn();
    expect(phone.stateAtStart).toBe("UNKNOWN");

    expect((await phone.carry({ person: OWNER, seconds: 40 })).at(-1)).toBe("ALLOW");
    expect((await phone.session()).risk).toBeLessThan(0.05);
    const states = await phone.carry({ person: THIEF, seconds: 60, batchSeconds: 2 });

    expect([...new Set(states)].slice(-2)).toEqual(["CHALLENGE", "LOCK"]);
    const session = await phone.session();
    expect(session.risk).toBeGreaterThan(0.9);
    expect(session.reasons).toContain("The phone moves unlike it does with its owner.");
    const [first] = await phone.scores();
    const active = (await bank.models()).filter(({ status }) => status === "ACTIVE");
    expect(first.modelVersionIds).toEqual(active.map(({ id }) => id));
    expect(first.parts).toEqual([{ signal: "MOTION", evidence: expect.any(Number) }]);
  });

  test("silence, a flat phone and a context that was never enrolled all let ALLOW lapse", async () => {
    const bank = await enrolledBank();
    const phone = await bank.signIn();
    for (const [turn, activity] of [null, "flat", "sitting"].entries()) {
      expect((await phone.carry({ person: OWNER, seconds: 40, take: 4 + turn })).at(-1)).toBe(
        "ALLOW",
      );
      phone.pass(2);
      if (activity) await phone.carry({ person: OWNER, activity, seconds: 60 });
      else phone.pass(60);
      expect(await phone.session("state")).toEqual({ state: "UNKNOWN" });
    }
  });

  test("an owner whose sensor slows down is unknown, and never locked", async () => {
    const phone = await (await enrolledBank()).signIn();
    for (const rateHz of [10, 5]) {
      expect(new Set(await phone.carry({ person: OWNER, seconds: 40, rateHz }))).toEqual(
        new Set(["UNKNOWN"]),
      );
    }
    expect(await phone.scores()).toEqual([]);
  });

  test("a long time as the owner buys a thief no time, and a stricter policy does", async () => {
    const secondsToChallenge = async (ownerSeconds, challengeRate) => {
      const bank = await enrolledBank();
      await bank.updatePolicy({ challengeRate });
      const phone = await bank.signIn();
      await phone.carry({ person: OWNER, seconds: ownerSeconds, batchSeconds: 60 });
      phone.pass(1);
      return (await phone.carry({ person: THIEF, seconds: 30, batchSeconds: 1, take: 1 })).indexOf(
        "CHALLENGE",
      );
    };
    const usual = await secondsToChallenge(20, 0.05);
    expect(usual).toBeGreaterThan(0);
    expect(await secondsToChallenge(900, 0.05)).toBe(usual);
    expect(await secondsToChallenge(20, 0.02)).toBeGreaterThan(usual);
  });

  test("late samples add doubt, but never renew ALLOW", async () => {
    const bank = await enrolledBank();
    const phone = await bank.signIn();
    const late = (person, start) => ({
      packed: packed({ motion: freshMotion({ person, seconds: 50, start }) }),
      sentAt: 200_000,
    });
    phone.pass(200);

    expect(await phone.submit(late(OWNER, 70_000))).toMatchObject({ state: "UNKNOWN" });
    expect(await phone.submit(late(THIEF, 125_000))).toMatchObject({ state: "LOCK" });
  });

  test("doubt stays with the profile through silence, new sessions and strong logins", async () => {
    const bank = await enrolledBank();
    const [tab, stolen] = [await bank.signIn({ enroll: true }), await bank.signIn()];
    await stolen.carry({ person: THIEF, seconds: 60 });
    expect(await tab.session()).toMatchObject({ state: "LOCK", verifiedUntil: null });
    await stolen.end();
    app.advance(7 * 24 * 3_600_000);

    const next = await bank.signIn({ enroll: true });

    expect(await next.session()).toMatchObject({ state: "LOCK", verifiedUntil: null });
    expect(new Set(await next.carry({ person: OWNER, seconds: 60 }))).toEqual(new Set(["LOCK"]));
  });

  test("restarting the app every few seconds gains a thief nothing", async () => {
    const bank = await enrolledBank();
    const states = [];
    for (let restart = 0; restart < 20; restart++) {
      const phone = await bank.signIn();
      states.push(...(await phone.carry({ person: THIEF, seconds: 3, batchSeconds: 3 })));
      await phone.end();
    }
    expect(states[0]).toBe("UNKNOWN");
    expect(states.at(-1)).toBe("LOCK");
  });
});

describe("challenges", () => {
  test("a passed challenge clears the doubt and verifies for two minutes", async () => {
    const bank = await enrolledBank();
    const phone = await bank.signIn();
    await phone.carry({ person: THIEF, seconds: 60 });

    const passed = await phone.reportChallenge(true);

    expect(passed).toMatchObject({
      state: "UNKNOWN",
      verifiedUntil: new Date(app.now + 120_000).toISOString(),
    });
    phone.pass(120);
    expect(await phone.session("verifiedUntil")).toEqual({ verifiedUntil: null });
  });

  test("a backlog from before a passed challenge does not lock the owner again", async () => {
    const phone = await (await enrolledBank()).signIn();
    phone.pass(100);
    await phone.reportChallenge(true);

    const backlog = packed({ motion: freshMotion({ person: THIEF, seconds: 50 }) });

    expect(await phone.submit({ packed: backlog, sentAt: 100_000 })).toMatchObject({
      state: "UNKNOWN",
      verifiedUntil: expect.any(String),
    });
  });

  test("a failed challenge locks, even with no model and after the session's end", async () => {
    const bank = await app.newTenant();
    const phone = await bank.signIn();
    await phone.end();

    await expect(phone.reportChallenge(true)).rejects.toMatchObject({ code: "SESSION_ENDED" });
    expect(await phone.reportChallenge(false)).toMatchObject({ state: "LOCK", risk: 1 });
    expect((await bank.signIn()).stateAtStart).toBe("LOCK");
  });

  test("a strong login verifies, and an ordinary one does not", async () => {
    const bank = await app.newTenant();
    expect((await (await bank.signIn({ enroll: true })).session()).verifiedUntil).not.toBeNull();
    expect((await (await bank.signIn()).session()).verifiedUntil).toBeNull();
  });
});

describe("a session's life", () => {
  test("a token expires after 15 minutes, and the backend renews it", async () => {
    const phone = await (await app.newTenant()).signIn();
    await phone.submit({});
    phone.pass(15 * 60);

    await expect(phone.submit({})).rejects.toMatchObject({ code: "TOKEN_EXPIRED" });
    await phone.renewToken();
    expect(await phone.submit({})).toMatchObject({ state: "LEARNING" });
  });

  test("a session ends when idle, and cannot be renewed", async () => {
    const phone = await (await app.newTenant()).signIn();
    phone.pass(30 * 60);

    expect(await phone.session()).toMatchObject({
      endReason: "IDLE",
      endedAt: new Date(app.now).toISOString(),
    });
    await expect(phone.renewToken()).rejects.toMatchObject({ code: "SESSION_ENDED" });
  });

  test("an ended session loses its ALLOW and takes no samples", async () => {
    const phone = await (await enrolledBank()).signIn();
    await phone.carry({ person: OWNER, seconds: 40 });

    expect(await phone.end()).toEqual({ state: "UNKNOWN", endReason: "BACKEND" });
    await expect(phone.submit({})).rejects.toMatchObject({ code: "SESSION_ENDED" });
  });

  test("a phone hears its state now and at each change, until the session ends", async () => {
    const bank = await app.newTenant();
    const [phone, tab] = [await bank.signIn(), await bank.signIn()];
    const changes = phone.subscribe("subscription { sessionStatusChanges { state } }");
    expect(await changes.next()).toEqual({ state: "LEARNING" });

    await tab.reportChallenge(false);
    expect(await changes.next()).toEqual({ state: "LOCK" });
    await phone.end();
    expect(await changes.next()).toBeUndefined();
  });

  test("a phone's socket closes with 4403 when its token expires", async () => {
    const phone = await (await app.newTenant()).signIn();
    app.advance(15 * 60_000 - 1_001);
    const events = phone.subscribe("subscription { sessionStatusChanges { state } }");

    await expect(events.next().then(events.next)).rejects.toMatchObject({ code: 4403 });
  });
});
