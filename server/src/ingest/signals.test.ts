import { simulateTouch } from "@stillme/ml/offline";
import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { freshMotion } from "../testing/test-phone.js";

const app = useTestApp();
const isDoubt = (state) => ["CHALLENGE", "LOCK"].includes(state);

/** Ada is person 1, among four others who do the same, so that her models have a shared space. */
async function bankWhereAll(act) {
  const bank = await app.newTenant();
  for (const person of [2, 3, 4, 5, 1]) {
    await bank.enroll({
      ...(person > 1 && { user: `user-${person}` }),
      act: (phone) => act(phone, person),
    });
  }
  return bank;
}

// A cohort of five leaves most simulated strangers close to the owner, so each case names a far one.
test.each([
  [
    "TOUCH",
    "The touches are unlike the owner's.",
    (phone, person) => phone.swipe({ person, seconds: 120 }),
    10,
  ],
  [
    "KEYS",
    "The typing is unlike the owner's.",
    (phone, person) => phone.type({ person, entries: 20 }),
    6,
  ],
  [
    "KEYS",
    "The typing is unlike the owner's.",
    (phone, person) => phone.type({ person, entries: 30, text: "message" }),
    6,
  ],
])(
  "%s alone allows the owner and doubts a stranger (%#)",
  async (signal, reason, act, stranger) => {
    const phone = await (await bankWhereAll(act)).signIn();

    const own = await act(phone, 1);
    expect([own.includes("ALLOW"), own.some(isDoubt)]).toEqual([true, false]);
    expect(isDoubt((await act(phone, stranger)).at(-1))).toBe(true);

    const session = await phone.session("causes reasons");
    expect(session.causes).toEqual([signal]);
    expect(session.reasons).toContain(reason);
  },
);

test("the owner's surroundings never allow, and strange ones add doubt", async () => {
  const phone = await (
    await bankWhereAll((phone, person) => phone.sense({ person, readings: 150 }))
  ).signIn();

  expect(new Set(await phone.sense({ person: 1, readings: 60 }))).toEqual(new Set(["UNKNOWN"]));
  expect((await phone.scores())[0].parts[0].evidence).toBeGreaterThan(0);
  expect(isDoubt((await phone.sense({ person: 8, readings: 150 })).at(-1))).toBe(true);
});

test("signals fuse into one risk with a part for each, and one that was never enrolled has none", async () => {
  const bank = await app.newTenant();
  const walkAndSwipe = (phone, take) =>
    phone.play(
      {
        motion: freshMotion({ person: 1, seconds: 120 }),
        touch: simulateTouch({ person: 1, seconds: 120, take }),
      },
      60,
    );
  await bank.enroll({ act: (phone) => walkAndSwipe(phone, 1) });
  const phone = await bank.signIn();

  await walkAndSwipe(phone, 2);
  await phone.type({ person: 9, entries: 20 });

  const scores = await phone.scores();
  expect(scores.flatMap(({ parts }) => parts.map(({ signal }) => signal))).not.toContain("KEYS");
  expect(scores[0].parts.map(({ signal }) => signal).sort()).toEqual(["MOTION", "TOUCH"]);
});

test("however many fields a client names, a profile tracks a bounded number", async () => {
  const bank = await app.newTenant();
  const keys = Array.from({ length: 50 }, (_, n) => ({
    field: `f${n}`,
    fixed: true,
    t: [0, 110, 290, 400].map((t) => t + 500 * n),
  }));
  await (await bank.signIn({ enroll: true })).submit({ keys });
  expect(
    (await bank.profile("enrollment { progress { context } }")).enrollment.progress,
  ).toHaveLength(32);
});
