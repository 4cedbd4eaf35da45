import { cutIntoBatches } from "@stillme/schema";
import { describe, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { asColumns, freshMotion, packed, SUBMIT } from "../testing/test-phone.js";

const app = useTestApp();
const evidenceOf = async (phone) =>
  (await phone.scores()).reduce((sum, { parts }) => sum + parts[0].evidence, 0);
const walk = (seconds, options) => freshMotion({ person: 1, seconds, ...options });
const newPhone = async (input) => (await app.newTenant()).signIn(input);

test("the operations of the README's flow work as written", async () => {
  const bank = await app.newTenant();
  const { token, session } = await bank.run(
    'mutation { startSession(input: {user: "ada", device: "d-7f3a", consent: true, enroll: true}) { token session { id state } } }',
  );
  const answer = await app
    .client(token)
    .run(
      "mutation { submitSamples(input: {sequence: 1, motion: {t: [0, 20], ax: [0.1, 0.2], ay: [0, 0], az: [9.8, 9.7]}}) { state } }",
    );
  expect(answer).toEqual({ state: "LEARNING" });
  expect(await bank.run(`query { session(id: "${session.id}") { state risk reasons } }`)).toEqual({
    state: "LEARNING",
    risk: null,
    reasons: ["This visit is enrolling."],
  });
  expect(await (await fetch(`${app.url}/healthz`)).json()).toEqual({ status: "ok" });
});

test("the evidence is the same in columns or packed, and however the recording is cut", async () => {
  const motion = walk(30);
  const sums = [];
  const bank = await app.newTenant();
  const enrollment = packed({ motion: walk(60) });
  const more = packed({ motion: walk(30, { start: 70_000 }) });
  for (const [batchMs, plain] of [
    [30_000, false],
    [30_000, true],
    [700, false],
    [4_321, true],
  ]) {
    const device = `phone-${sums.length}`;
    const enrolling = await bank.signIn({ device, enroll: true, clock: "SAMPLE" });
    await enrolling.submit({ packed: enrollment });
    await enrolling.submit({ packed: more });
    await enrolling.end();
    await bank.trained();
    const phone = await bank.signIn({ device });
    for (const batch of cutIntoBatches({ motion }, batchMs)) {
      await phone.submit(plain ? { motion: asColumns(batch.motion) } : { packed: packed(batch) });
    }
    sums.push(await evidenceOf(phone));
  }
  expect(sums[0]).toBeGreaterThan(1);
  for (const sum of sums) expect(sum).toBeCloseTo(sums[0], 9);
});

describe("repeats", () => {
  test("the same batch again changes nothing and gets its first answer, in either form", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    const phone = await bank.signIn();
    const motion = walk(40);
    const input = { sequence: 1, packed: packed({ motion }) };

    const answers = await Promise.all([1, 2, 3].map(() => phone.run(SUBMIT, { input })));
    await phone.reportChallenge(false);
    const tables = await bank.tables();
    answers.push(await phone.run(SUBMIT, { input: { sequence: 1, motion: asColumns(motion) } }));

    expect(answers.map(({ state }) => state)).toEqual(["ALLOW", "ALLOW", "ALLOW", "ALLOW"]);
    expect(await phone.scores()).toHaveLength(1);
    expect(await bank.tables()).toEqual(tables);
  });

  test("other samples under the same name are refused, but another stream is another name", async () => {
    const phone = await newPhone();
    await phone.submit({ sequence: 1, packed: packed({ motion: walk(2) }) });
    const other = { sequence: 1, packed: packed({ motion: walk(2) }) };

    await expect(phone.submit(other)).rejects.toMatchObject({ code: "BATCH_CONFLICT" });
    expect(await phone.submit({ ...other, stream: "tab-2" })).toMatchObject({ state: "LEARNING" });
  });
});

test("batches sent at once by many sessions are each committed once, beside one that is refused", async () => {
  const bank = await app.newTenant();
  const phones = [];
  for (let index = 0; index < 12; index++)
    phones.push(await bank.signIn({ user: `user-${index % 6}`, enroll: true }));
  await phones[0].end();
  const batches = [...cutIntoBatches({ motion: walk(10) }, 2_000)];

  const outcomes = await Promise.allSettled(
    phones.flatMap((phone) => batches.map((batch) => phone.submit({ packed: packed(batch) }))),
  );

  expect(outcomes.filter(({ status }) => status === "rejected")).toHaveLength(5);
  const counts =
    "SELECT (SELECT count(*)::int FROM batches) AS batches, count(*)::int AS vouched FROM vouched_samples";
  expect(await bank.sql(counts)).toEqual([{ batches: 55, vouched: 55 }]);
  const [{ commits }] = await bank.sql(
    "SELECT count(DISTINCT xmin::text)::int AS commits FROM batches",
  );
  expect(commits).toBeLessThan(55);
});

test("all four signals are accepted, with missing values", async () => {
  const answer = await (await newPhone()).submit({
    motion: { t: [40, 0, 20, 20], ax: [0, 0, 0, 0], ay: [0, 0, 0, 0], az: [9.8, 9.8, 9.8, 9.8] },
    touch: {
      screenWidth: 400,
      screenHeight: 800,
      t: [0, 9],
      pointer: [0, 0],
      phase: ["MOVE", "UP"],
      x: [null, 900],
      y: [null, -5],
    },
    keys: [{ field: "password", fixed: true, t: [-90_000, -89_800], hold: [80, null] }],
    context: { t: [0], columns: [{ name: "light.lux", values: [300] }] },
  });
  expect(answer.state).toBe("LEARNING");
});

describe("refusals", () => {
  const scaled = (factor) => {
    const { t, ax, ay, az } = asColumns(walk(5, { activity: "sitting" }));
    const scale = (values) => values.map((value) => value * factor);
    return { t, ax: scale(ax), ay: scale(ay), az: scale(az) };
  };
  const two = { t: [0, 20], ax: [0, 0], ay: [0, 0], az: [9.8, 9.8] };
  const touch = {
    screenWidth: 400,
    screenHeight: 800,
    t: Float64Array.of(0, 9),
    pointer: Float32Array.of(Number.NaN, 0),
    phase: Float32Array.of(0, 2),
  };

  test.each([
    ["unequal columns", { motion: { ...two, ay: [0] } }, "INVALID_SAMPLES", "motion.ay"],
    [
      "a number too large to be finite",
      { motion: { ...two, az: [1e300, 0] } },
      "INVALID_SAMPLES",
      "motion.az",
    ],
    [
      "NaN, which JSON sends as null",
      { motion: { ...two, ax: [0, Number.NaN] } },
      "BAD_USER_INPUT",
      "motion.ax",
    ],
    [
      "times in nanoseconds",
      { motion: { ...two, t: [1.9e18, 1.9e18] } },
      "INVALID_SAMPLES",
      "motion.t",
    ],
    ["more than 60 s", { motion: { ...two, t: [0, 60_001] } }, "BATCH_TOO_LARGE", "60 s"],
    [
      "more than 12,000 samples",
      { packed: packed({ motion: walk(25, { rateHz: 500 }) }) },
      "BATCH_TOO_LARGE",
      "12000",
    ],
    ["acceleration in g", { motion: scaled(1 / 9.81) }, "ACCELERATION_IN_G", "in g"],
    [
      "acceleration without gravity",
      { motion: scaled(0.01) },
      "ACCELERATION_LACKS_GRAVITY",
      "lacks gravity",
    ],
    ["acceleration in mg", { motion: scaled(102) }, "INVALID_SAMPLES", "too large for m/s²"],
    [
      "times in seconds",
      { motion: { ...scaled(1), t: scaled(1).t.map((ms) => ms / 1000) } },
      "INVALID_SAMPLES",
      "in seconds",
    ],
    ["one axis of a gyroscope", { motion: { ...two, gx: [0, 0] } }, "INVALID_SAMPLES", "motion.gy"],
    ["a finger without a number", { packed: packed({ touch }) }, "INVALID_SAMPLES", "pointer"],
    ["damaged base64", { packed: "AQ!=" }, "BAD_USER_INPUT", "base64"],
    ["a later format", { packed: "Ag==" }, "INVALID_SAMPLES", "version 2"],
    ["both forms", { packed: "AQ==", motion: two }, "INVALID_SAMPLES", "not both"],
    ["a negative sequence", { sequence: -1 }, "BAD_USER_INPUT", "sequence"],
  ])("%s gets an error that names the cause, and stores nothing", async (_, input, code, words) => {
    const phone = await newPhone({ enroll: true });
    await expect(phone.submit(input)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
    expect(await phone.tenant.sql("SELECT FROM batches")).toEqual([]);
  });

  test("acceleration without gravity is noticed in short batches too", async () => {
    const phone = await newPhone({ enroll: true });
    const motion = walk(5);
    for (const axis of ["ax", "ay", "az"]) motion[axis] = motion[axis].map((value) => value / 40);
    await expect(phone.play({ motion }, 0.5)).rejects.toMatchObject({
      code: "ACCELERATION_LACKS_GRAVITY",
    });
  });

  test("a number that is not finite is refused with its field", async () => {
    const answer = (await newPhone()).submit({ motion: { ...two, ay: [0, Infinity] } });
    await expect(answer).rejects.toMatchObject({ field: "motion.ay" });
  });

  test("sample time may not outrun the clock by more than 60 s, on however many streams", async () => {
    const phone = await newPhone();
    await phone.submit({ packed: packed({ motion: walk(50) }) });
    const next = { packed: packed({ motion: walk(20, { start: 50_000 }) }) };

    await expect(phone.submit(next)).rejects.toMatchObject({
      code: "SAMPLE_TIME_AHEAD",
      retryAfterMs: 9_980,
    });
    await expect(phone.submit({ ...next, sentAt: 70_000 })).rejects.toMatchObject({
      code: "SAMPLE_TIME_AHEAD",
    });
    await expect(phone.submit({ ...next, stream: "tab-2" })).rejects.toMatchObject({
      code: "SAMPLE_TIME_AHEAD",
    });
    phone.pass(10);
    expect(await phone.submit(next)).toMatchObject({ state: "LEARNING" });
  });

  test("a session on sample time may outrun it, and its verification runs out on that time", async () => {
    const phone = await newPhone({ enroll: true, clock: "SAMPLE" });
    const answers = [];
    for (const batch of cutIntoBatches({ motion: walk(240, { activity: "flat" }) }, 50_000)) {
      answers.push(await phone.submit({ packed: packed(batch) }));
    }
    expect(answers.map(({ verifiedUntil }) => verifiedUntil !== null)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});
