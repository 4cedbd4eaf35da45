import { simulateTouch, simulateTyping } from "@stillme/ml/offline";
import { sliceSamples } from "@stillme/schema";
import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { freshMotion, packed } from "../testing/test-phone.js";

const app = useTestApp();

test.each([
  ["a walk", () => ({ motion: freshMotion({ person: 1, seconds: 120 }) })],
  ["swipes", () => ({ touch: simulateTouch({ person: 1, seconds: 120 }) })],
  ["a password", () => ({ keys: simulateTyping({ person: 1, text: "password", entries: 15 }) })],
])(
  "a copy of the enrollment's %s locks and never allows, with new times and other cuts",
  async (_, record) => {
    const bank = await app.newTenant();
    const samples = record();
    await bank.enroll({ act: (phone) => phone.play(samples, 60) });
    const phone = await bank.signIn();
    phone.pass(17.3);

    const states = await phone.play(sliceSamples(samples, { start: 5_010, end: Infinity }), 7);

    expect([states.includes("ALLOW"), states.at(-1)]).toEqual([false, "LOCK"]);
    expect((await phone.session("causes")).causes).toContain("COPIED_SAMPLES");
  },
);

test("a copy within one session counts too", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  const motion = freshMotion({ person: 1, seconds: 30 });

  expect((await phone.play({ motion })).at(-1)).toBe("ALLOW");
  expect((await phone.play({ motion })).at(-1)).toBe("LOCK");
});

test("a still phone, overlapping batches, a second tab and another user's samples are no copies", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const motion = freshMotion({ person: 1, seconds: 20 });
  await (await bank.signIn({ user: "bob", enroll: true })).play({ motion });
  const phone = await bank.signIn();
  phone.pass(20);

  await phone.submit({
    packed: packed(sliceSamples({ motion }, { start: 0, end: 12_000 })),
    sentAt: 20_000,
  });
  await phone.submit({
    packed: packed(sliceSamples({ motion }, { start: 6_000, end: 20_000 })),
    sentAt: 20_000,
  });
  await phone.submit({ packed: packed({ motion }), stream: "tab-2", sentAt: 20_000 });
  const sitting = { motion: freshMotion({ person: 1, seconds: 20, activity: "sitting" }) };
  await phone.play(sitting);
  await phone.play(sitting);

  expect(await phone.session("state")).toEqual({ state: "ALLOW" });
});
