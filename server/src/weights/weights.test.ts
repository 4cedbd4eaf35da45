import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const mutate = (bank, name, type, input) =>
  bank.run(`mutation ($input: ${type}!) { ${name}(input: $input) { changeHeld } }`, {
    input: { user: "ada", ...input },
  });
const rank = (bank, ranking) => mutate(bank, "rankFeatures", "RankFeaturesInput", { ranking });
const setPin = (bank, input) => mutate(bank, "setWeightsPin", "SetWeightsPinInput", input);
const agree = async (bank, input) =>
  mutate(bank, "agreeToWeights", "AgreeToWeightsInput", {
    revision: (await bank.weights()).revision,
    ...input,
  });
const planOf = async (phone) =>
  (
    await phone.run(
      "{ sessionStatus { sampling { batchIntervalMs sensors { feature intervalMs } } } }",
    )
  ).sampling;

test("weights start from how well each feature tells the user apart", async () => {
  const bank = await app.newTenant();
  for (const person of [2, 3, 4, 5]) await bank.enroll({ person, user: `user-${person}` });
  await bank.enroll();

  const { ACCELEROMETER, LIGHT } = await bank.weights();

  expect(ACCELEROMETER.measured).toBeGreaterThan(0.3);
  expect(ACCELEROMETER.weight).toBeCloseTo(ACCELEROMETER.measured);
  expect(LIGHT).toMatchObject({ measured: null, weight: 0.5 });
});

test("passed challenges lower the doubting features up to Δ, the rest is held, and a failed one raises them", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const doubtThen = async (passed) => {
    const phone = await bank.signIn();
    await phone.carry({ person: 7, seconds: 30, batchSeconds: 30 });
    await phone.reportChallenge(passed);
    await phone.reportChallenge(passed);
    return (await phone.scores())[0].parts[0].evidence;
  };
  const evidence = [];
  for (let round = 0; round < 4; round++) evidence.push(await doubtThen(true));

  expect(await bank.weights()).toMatchObject({
    changeHeld: true,
    GYROSCOPE: { weight: 0.35, proposedWeight: 0.3 },
    LIGHT: { weight: 0.5 },
  });
  expect(evidence[3] / evidence[0]).toBeCloseTo(0.35 / 0.5, 1);
  expect(await bank.events("WEIGHTS_HELD")).toHaveLength(1);
  await agree(bank);
  await doubtThen(false);
  expect(await bank.weights()).toMatchObject({ changeHeld: false, GYROSCOPE: { weight: 0.35 } });
  const { weightHistory } = await bank.run(
    '{ user(id: "ada") { weightHistory { nodes { cause } } } }',
  );
  expect(weightHistory.nodes.map(({ cause }) => cause)).toEqual([
    "FAILED_CHALLENGE",
    "AGREED",
    ...Array(4).fill("PASSED_CHALLENGE"),
  ]);
});

test("a ranking takes effect when the user agrees with their PIN, and the phone samples less", async () => {
  const bank = await app.newTenant();
  const phone = await bank.signIn();
  await setPin(bank, { pin: "2468" });
  await rank(bank, [
    "LIGHT",
    "WIFI",
    "GPS",
    "BATTERY",
    "PRESSURE",
    "TEMPERATURE",
    "MICROPHONE",
    "GYROSCOPE",
  ]);
  expect(await bank.weights()).toMatchObject({
    changeHeld: true,
    LIGHT: { weight: 0.5, proposedWeight: 1 },
  });
  expect((await planOf(phone)).sensors).toHaveLength(12);

  await expect(agree(bank, { pin: "1357" })).rejects.toMatchObject({ code: "PIN_WRONG" });
  await expect(agree(bank, { pin: "2468", revision: 0 })).rejects.toMatchObject({
    code: "WEIGHTS_CHANGED",
  });
  await agree(bank, { pin: "2468" });

  expect(await bank.weights()).toMatchObject({
    LIGHT: { weight: 1 },
    WIFI: { weight: 0.5 },
    MICROPHONE: { inUse: false },
  });
  const { sensors } = await planOf(phone);
  expect(sensors.map(({ feature }) => feature)).not.toContain("MICROPHONE");
  expect(sensors).toContainEqual({ feature: "GYROSCOPE", intervalMs: 20 });
  expect(sensors).toContainEqual({ feature: "TOUCH", intervalMs: null });
  const [{ pin_hash }] = await bank.sql("SELECT pin_hash FROM feature_weights");
  expect([pin_hash.length, pin_hash.includes("2468")]).toEqual([49, false]);
});

test("five wrong PINs lock it, even when sent at once", async () => {
  const bank = await app.newTenant();
  await bank.signIn();
  await setPin(bank, { pin: "2468" });

  const guesses = await Promise.allSettled(
    Array.from({ length: 8 }, (_, n) => agree(bank, { pin: `000${n}` })),
  );

  expect(guesses.filter(({ reason }) => reason.code === "PIN_WRONG")).toHaveLength(5);
  await expect(agree(bank, { pin: "2468" })).rejects.toMatchObject({ code: "PIN_LOCKED" });
  await expect(setPin(bank, { pin: "1111", currentPin: "2468" })).rejects.toMatchObject({
    code: "PIN_LOCKED",
  });
  await setPin(bank, { pin: "1111" });
  expect(await agree(bank, { pin: "1111" })).toEqual({ changeHeld: false });
});

test("nothing is agreed under open doubt, and a reserved feature cannot be ranked", async () => {
  const bank = await app.newTenant();
  await (await bank.signIn()).reportChallenge(false);

  await expect(rank(bank, ["LIGHT", "TOUCH"])).rejects.toMatchObject({ field: "ranking" });
  await expect(agree(bank)).rejects.toMatchObject({ code: "USER_IN_DOUBT" });
  await expect(setPin(bank, { pin: "1111" })).rejects.toMatchObject({ code: "USER_IN_DOUBT" });
});

test("an allowed phone is told to send less often", async () => {
  const bank = await app.newTenant();
  await bank.enroll();
  const phone = await bank.signIn();
  const before = await planOf(phone);
  await phone.carry({ person: 1, seconds: 40 });
  expect([before.batchIntervalMs, (await planOf(phone)).batchIntervalMs]).toEqual([2_560, 5_000]);
});
