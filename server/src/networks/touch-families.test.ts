import { simulateTouch } from "@stillme/ml/offline";
import { TouchPhase } from "@stillme/schema";
import { beforeAll, expect, test, vi } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp({ STILLME_BACKEND: "wasm" });
const WAITING = "SELECT FROM batches WHERE unscored IS NOT NULL";
const FAMILIES = ["standard", "mcbg", "echoia"];
const BORROWED_TAKE = 99;

let lastTake = 100;
let bank;

/** Strokes with no motion beside them, which must not keep a batch from the worker. */
function swipe(phone, person, seconds, take = ++lastTake) {
  return phone.play({ touch: simulateTouch({ person, seconds, taps: 0, take }) }, 60);
}

/** Ada enrolls over two visits, and lends her phone for a while in the first. */
beforeAll(async () => {
  bank = await app.newTenant();
  for (const person of [2, 3, 4, 5]) {
    await bank.enroll({ user: `user-${person}`, act: (phone) => swipe(phone, person, 45) });
  }
  await bank.updatePolicy({ shadowFamilies: FAMILIES.slice(1), triTraining: true });
  await bank.trained();
  await app.withJobsHeld(async () => {
    const first = await bank.signIn({ enroll: true });
    await swipe(first, 1, 40);
    await swipe(first, 3, 8, BORROWED_TAKE);
    await swipe(await bank.signIn({ enroll: true }), 1, 30);
    await bank.endEnrollment();
  });
  await bank.trained();
});

async function activeModels() {
  const all = await bank.models();
  return FAMILIES.map((name) =>
    all.find(
      ({ family, status, sharedSpaceId }) =>
        family === name && status === "ACTIVE" && sharedSpaceId,
    ),
  );
}

test("tri-training leaves a borrower from the cohort out of every family's model", async () => {
  const [{ progress }] = await bank.sql(
    "SELECT progress FROM enrollment_sessions ORDER BY id DESC",
  );

  const leftOut = (await activeModels()).map(
    ({ amount }) => progress.collected["touch:swipe-no-motion"] - amount,
  );

  const borrowed = simulateTouch({ person: 3, seconds: 8, taps: 0, take: BORROWED_TAKE });
  const strokes = borrowed.phase.filter((phase) => phase === TouchPhase.up).length;
  for (const count of leftOut) expect(Math.abs(count - strokes)).toBeLessThanOrEqual(strokes / 3);
});

test("the comparison sets each family's EER beside standard's on the same users", async () => {
  const { modelVersions } = await bank.profile(
    "modelVersions { nodes { id errors { eer { value } } } }",
  );
  const eers = (await activeModels()).map(
    ({ id }) => modelVersions.nodes.find((each) => each.id === id).errors.eer.value,
  );

  const rows = await bank.run(`{ familyComparison {
    family signal usersMeasured eer { median } standardEer { median } } }`);

  expect(rows.filter(({ signal }) => signal === "TOUCH")).toMatchObject(
    FAMILIES.map((family, index) => ({
      family,
      usersMeasured: 1,
      eer: { median: eers[index] },
      standardEer: { median: eers[0] },
    })),
  );
});

test.each(FAMILIES.slice(1))("as the chosen family, %s decides on strokes", async (family) => {
  await bank.updatePolicy({ family, shadowFamilies: [] });
  const phone = await bank.signIn({ enroll: true });

  for (let batch = 0; batch < 2; batch++) {
    await swipe(phone, 1, 5);
    await vi.waitUntil(async () => (await bank.sql(WAITING)).length === 0, 100_000);
  }

  const { id } = (await activeModels())[FAMILIES.indexOf(family)];
  expect(await phone.scores()).toMatchObject([
    { parts: [{ signal: "TOUCH" }], modelVersionIds: expect.arrayContaining([id]) },
  ]);
});
