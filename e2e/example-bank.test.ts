import { createBank } from "@stillme/example-bank";
import { openDataSet, readRecording, simulateTouch } from "@stillme/ml/offline";
import { describe, expect, test, vi } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { freshMotion } from "../server/src/testing/test-phone.js";
import { hasChromium, serveSite, useChromium } from "./testing/browser.js";

const app = useTestApp();
const openPhone = useChromium(app);
const until = (condition) => vi.waitUntil(condition, 60_000);

async function signedIn(password = "correct horse") {
  const tenant = await app.newTenant();
  const { secret: secretKey } = await tenant.run(
    'mutation { createSecretKey(name: "with the default scope") { secret } }',
  );
  const phone = await openPhone();
  const { page } = phone;
  await page.goto(await serveSite(tenant, createBank({ url: app.url, secretKey })));
  await page.check("#consent");
  await page.fill("[name=user]", "ada");
  await phone.type("#login [name=password]", password);
  await page.keyboard.press("Enter");
  await until(async () => (await page.textContent("#state")) === "LEARNING");
  await page.waitForSelector("#balance");
  return { tenant, phone, page };
}

/** Enrolls, allows the owner, and locks the thief, all in one page. */
async function playTakeover({ enroll, owner, thief }) {
  const { tenant, phone, page } = await signedIn();
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  const isLocked = () => page.isVisible("#lock");
  const stateIs = async (state) => (await page.textContent("#state")) === state;

  for (const samples of enroll) await phone.play(samples);
  await page.click("text=Finish learning");
  await until(isLocked);
  await page.fill("#step-up [name=password]", "correct horse");
  await page.click("text=Unlock");
  await page.waitForSelector("text=Stillme now knows you.");
  await tenant.trained();

  await phone.pass(125_000);
  await phone.play(owner, { until: () => stateIs("ALLOW") });
  await until(() => stateIs("ALLOW"));
  await page.fill("[name=amount]", "250");
  await page.click("text=Send");
  await page.waitForSelector("text=€750");

  await phone.play(thief, { until: () => stateIs("LOCK") });
  await until(async () => (await stateIs("LOCK")) && (await isLocked()));
  expect([await page.evaluate(() => window.neverReloaded), phone.errors]).toEqual([true, []]);
  return tenant;
}

describe.runIf(hasChromium)("the example bank", () => {
  test("it enrolls, allows the owner, and shows its lock screen after a takeover", async () => {
    const using = (person, seconds, take) => ({
      motion: freshMotion({ person, seconds }),
      touch: simulateTouch({ person, seconds, take }),
    });

    const tenant = await playTakeover({
      enroll: [using(1, 130, 1)],
      owner: using(1, 40, 2),
      thief: using(2, 60, 3),
    });

    const { nodes } = await tenant.run(
      "{ sessions { nodes { profile { enrollment { progress { signal } } } } } }",
    );
    const signals = new Set(nodes[0].profile.enrollment.progress.map(({ signal }) => signal));
    expect(signals).toEqual(new Set(["KEYS", "MOTION", "TOUCH"]));
  });

  test.runIf(process.env.STILLME_TEST_MOTIONSENSE)(
    "it does so on real people's walks too",
    async () => {
      const [first, second] = (await openDataSet(process.env.STILLME_TEST_MOTIONSENSE)).people;
      const trial = async ({ recordings }, name) =>
        (await readRecording(recordings.find((each) => each.name === name))).samples;
      const [enroll, owner, thief] = [
        [await trial(first, "trial07"), await trial(first, "trial08")],
        await trial(first, "trial15"),
        await trial(second, "trial15"),
      ];

      await playTakeover({ enroll, owner, thief });
    },
  );

  test("a ranking needs a PIN, which only the password can set, and an ended session leads to the login", async () => {
    const { tenant, page } = await signedIn();
    const rank = async (password) => {
      for (const digit of "2580") await page.click(`#pad >> text=${digit}`);
      await page.fill("#ranking [name=password]", password);
      await page.click("text=Use this ranking");
    };
    await rank("");
    await page.waitForSelector("text=The user has not set a PIN.");
    await rank("correct horse");
    await page.waitForSelector("text=Your ranking is in effect.");
    expect(await tenant.weights()).toMatchObject({
      ACCELEROMETER: { weight: 1 },
      ORIENTATION: { weight: 0.5 },
    });

    const { nodes } = await tenant.run("{ sessions { nodes { id } } }");
    await tenant.run("mutation ($id: ID!) { endSession(id: $id) { id } }", nodes[0]);
    await page.fill("[name=amount]", "1");
    await page.click("text=Send");
    await page.waitForSelector("#login", { state: "visible" });
  });

  test("finishing too early leaves the enrollment open, and an erased user is signed out", async () => {
    const { tenant, page } = await signedIn();

    await page.click("text=Finish learning");
    await page.waitForSelector("text=That was too little.");
    expect(await tenant.sql("SELECT ended_at FROM enrollment_sessions")).toEqual([
      { ended_at: null },
    ]);

    await tenant.run('mutation { eraseUser(user: "ada") }');
    await page.fill("[name=amount]", "1");
    await page.click("text=Send");
    await page.waitForSelector("#login", { state: "visible" });
  });

  test("no byte sent tells one password or PIN from another", async () => {
    const enter = async (password, pin) => {
      const { phone, page } = await signedIn(password);
      for (const digit of pin) {
        await phone.pass(300);
        const key = page.locator("#pad button", { hasText: digit });
        await key.scrollIntoViewIfNeeded();
        const { x, y, width, height } = await key.boundingBox();
        await page.touchscreen.tap(x + width / 2 + 9, y + height / 2 - 4);
      }
      await until(async () => (await page.inputValue("#pin")) === pin);
      await phone.pass(6_000);
      return phone;
    };
    const phones = [await enter("zebra-Q7!", "1590"), await enter("mango_K2?", "7342")];

    // All that is sent is the protocol's fixed text, a token, and batches with these four fields.
    for (const phone of phones) {
      for (const input of phone.inputs)
        expect(Object.keys(input)).toEqual(["stream", "sequence", "packed", "sentAt"]);
    }
    const outline = ({ sent }) =>
      sent
        .filter((text) => !text.includes("ping"))
        .map((text) =>
          text.replace(/"(id|authorization|stream|packed|sentAt)":("[^"]*"|[\d.]+)/g, ""),
        )
        .sort();
    expect(outline(phones[0])).toEqual(outline(phones[1]));

    const contents = ({ batches }) => {
      const [entry, ...others] = batches.flatMap(({ keys = [] }) => keys);
      const touches = batches.flatMap(({ touch }) => touch ?? []);
      const column = (name) =>
        touches.flatMap((touch) => [...(touch[name] ?? [])].filter(Number.isFinite));
      return {
        sections: new Set(batches.flatMap(Object.keys)),
        entry: { ...entry, t: [...entry.t].map((time) => Math.round(time - entry.t[0])) },
        others,
        positions: [...column("x"), ...column("y")],
        offsets: [column("offsetX"), column("offsetY")],
        sizes: [column("size"), column("pressure")],
      };
    };
    expect(contents(phones[0])).toEqual(contents(phones[1]));
    expect(contents(phones[0])).toMatchObject({
      positions: [],
      offsets: [Array(4).fill(9), Array(4).fill(-4)],
      others: [],
    });
    expect(contents(phones[0]).entry).toEqual({
      field: "password",
      fixed: true,
      t: [0, 113, 239, 378, 530, 695, 873, 1064, 1268],
    });
  });
});
