import { AGE_EXAMPLES_NEEDED } from "@stillme/ml/core";
import { simulateTouch } from "@stillme/ml/offline";
import { beforeAll, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const ESTIMATE = "ageEstimate { flag confidence whyUnknown }";
const DETECTION =
  "{ minorDetection { minorsNeeded adultsNeeded detector { eer eerHigh minors adults minorAges { youngest oldest } adultAges { youngest } } } }";
const saveUser = (tenant, input) =>
  tenant.run("mutation ($input: SaveUserInput!) { saveUser(input: $input) { ageGroup } }", {
    input,
  });
const estimateOf = async (phone) => (await phone.session(ESTIMATE)).ageEstimate;

let school;
beforeAll(async () => {
  school = await app.newTenant();
  for (let person = 0; person < 2 * AGE_EXAMPLES_NEEDED; person++) {
    const [user, minor] = [`user-${person}`, person % 2 === 0];
    await saveUser(school, {
      user,
      ...(minor ? { age: 5 + (person % 6) } : { ageGroup: "ADULT" }),
    });
    await school.enroll({ user, act: (phone) => phone.swipe({ person, minor, seconds: 60 }) });
  }
});

test("a tenant with no detector says so, and how many examples it needs", async () => {
  const bank = await app.newTenant();
  await saveUser(bank, { user: "ada", age: 9 });
  await bank.enroll({ act: (phone) => phone.swipe({ person: 1, minor: true, seconds: 60 }) });
  const phone = await bank.signIn();
  await phone.swipe({ person: 1, minor: true, seconds: 60 });

  expect(await estimateOf(phone)).toEqual({
    flag: "UNKNOWN",
    confidence: null,
    whyUnknown: "NO_DETECTOR",
  });
  expect(await bank.run(DETECTION)).toEqual({
    detector: null,
    minorsNeeded: AGE_EXAMPLES_NEEDED - 1,
    adultsNeeded: AGE_EXAMPLES_NEEDED,
  });
});

test("a detector trains from users of known age, and tells its error and the ages that it covers", async () => {
  const { detector } = await school.run(DETECTION);
  expect(detector).toMatchObject({
    minors: 10,
    adults: 10,
    minorAges: { youngest: 5, oldest: 9 },
    adultAges: null,
  });
  expect(detector.eer).toBeLessThan(0.3);
  expect(detector.eerHigh).toBeGreaterThanOrEqual(detector.eer);
});

test("the flag follows a child who picks up a parent's phone, raises events and locks nothing", async () => {
  const phone = await school.signIn({ user: "parent" });
  expect(await estimateOf(phone)).toMatchObject({ whyUnknown: "TOO_FEW_STROKES" });

  await phone.swipe({ person: 101, seconds: 60 });
  expect((await estimateOf(phone)).flag).toBe("LIKELY_ADULT");
  const states = await phone.swipe({ person: 102, minor: true, seconds: 120 });

  const { flag, confidence } = await estimateOf(phone);
  expect([flag, confidence > 0.5, states.at(-1)]).toEqual(["LIKELY_MINOR", true, "LEARNING"]);
  const { nodes } = await school.run("{ events(first: 200) { nodes { sessionId ageFlag } } }");
  const flags = nodes
    .filter((event) => event.sessionId === phone.id && event.ageFlag)
    .map(({ ageFlag }) => ageFlag);
  expect([flags[0], flags.at(-1)]).toEqual(["LIKELY_ADULT", "LIKELY_MINOR"]);

  for (const _ of [1, 2])
    await (await school.signIn({ user: "parent" })).swipe({ person: 101, seconds: 60 });
  expect(
    await school.run('{ user(id: "parent") { ageEstimate { flag minorSessions adultSessions } } }'),
  ).toEqual({
    ageEstimate: { flag: "LIKELY_ADULT", minorSessions: 1, adultSessions: 2 },
  });
});

test("touch unlike the training data is unknown, and the API says why", async () => {
  const phone = await school.signIn({ user: "tablet-owner" });
  const touch = simulateTouch({ person: 103, seconds: 60 });
  const other = {
    pressure: touch.pressure.map((value) => 40 * value),
    size: touch.size.map((value) => 40 * value),
    t: touch.t.map((ms) => 4 * ms),
  };

  await phone.play({ touch: { ...touch, ...other } }, 60);

  expect(await estimateOf(phone)).toEqual({
    flag: "UNKNOWN",
    confidence: null,
    whyUnknown: "UNFAMILIAR_INPUT",
  });
});

test("a detector goes when an example that it needs withdraws consent, and returns with them", async () => {
  await saveUser(school, { user: "user-0", consent: false });
  expect(await school.run(DETECTION)).toMatchObject({ detector: null, minorsNeeded: 1 });

  await saveUser(school, { user: "user-0", consent: true });
  await school.trained();
  expect((await school.run(DETECTION)).detector).toMatchObject({ minors: 10 });
});

test("an age group that contradicts the age is refused", async () => {
  await expect(saveUser(school, { user: "x", age: 12, ageGroup: "ADULT" })).rejects.toMatchObject({
    field: "ageGroup",
  });
});
