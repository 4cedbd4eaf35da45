import { simulateTyping } from "@stillme/ml/offline";
import { describe, expect, test, vi } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { freshMotion } from "../server/src/testing/test-phone.js";
import { hasChromium, useBrowser, useChromium } from "./testing/browser.js";
import { click, consoleFolder, openConsole } from "./testing/console.js";

const app = useTestApp({}, { consoleFolder, lanPort: 0 });
const newContext = useBrowser();
const openDevice = useChromium(app, newContext);
const PHRASE = "it is still me today";

/** Lets a page's paused clock run until it shows a text. */
async function until(device, text) {
  await vi.waitUntil(async () => {
    await device.pass(500);
    return device.page.getByText(text).first().isVisible();
  }, 60_000);
}

describe.skipIf(!hasChromium)("Try it", () => {
  test("ten typings enroll, a friend's typing locks, and finishing deletes it all", async () => {
    const bank = await app.newTenant();
    const [name, value] = (await bank.newMember("ADMIN")).headers.cookie.split("=");
    const laptop = await openDevice("Desktop Chrome");
    const { page } = laptop;
    await page.context().addCookies([{ name, value, url: app.url }]);
    let take = 0;
    const type = async (person, slowness = 1) => {
      const [{ t }] = simulateTyping({ person, text: "password", entries: 1, take: ++take });
      const gaps = [...PHRASE].map((_, key) =>
        Math.round(slowness * (t[(key % 7) + 1] - t[key % 7])),
      );
      await laptop.type("[name=phrase]", PHRASE, gaps);
      await page.keyboard.press("Enter");
    };
    await page.goto(`${app.url}/try`);
    await until(laptop, "Start typing");
    await page.getByText("Start typing").dispatchEvent("click");
    await until(laptop, "Waiting for your first samples");

    for (let entry = 0; entry < 10; entry++) await type(1);
    await until(laptop, "Is it still you?");
    await bank.trained();
    const shows = (text) => page.getByText(text).isVisible();
    for (let entry = 0; entry < 10 && !(await shows(/^Still you/)); entry++) await type(1);
    await until(laptop, /^Still you/);
    for (let entry = 0; entry < 12 && !(await shows(/^Locked/)); entry++) await type(2, 1.6);
    await until(laptop, /^Locked/);

    await page.getByText("Finish and delete").dispatchEvent("click");
    await until(laptop, "Start typing");
    expect((await bank.run("{ users { nodes { id } } }")).nodes).toEqual([]);
    expect(laptop.sent.join()).not.toContain(PHRASE);
  });

  // The phone reaches the listener on loopback, but the page offers it only on a network.
  test("a phone enrolls over HTTPS, locks in another hand, and is served nothing else", async ({
    skip,
  }) => {
    skip(app.api.lanOrigins.length === 0, "this machine has no network address");
    const bank = await app.newTenant();
    const laptop = await openConsole(newContext, app.url, await bank.newMember("ADMIN"));
    await laptop.goto("/try");
    await click(laptop, "Show the QR code");
    await laptop.getByText("The phone will warn of the certificate").waitFor();
    const link = new URL(await laptop.getByRole("link", { name: "its link" }).getAttribute("href"));
    link.hostname = "127.0.0.1";
    const phone = await openDevice("Pixel 7", { ignoreHTTPSErrors: true });
    await phone.page.goto(link.href);
    await until(phone, "Learning you");

    await phone.play({ motion: freshMotion({ person: 1, seconds: 65 }) });
    await laptop.getByText("Is it still you?").waitFor();
    const isLocked = () => phone.page.getByText(/^Locked/).isVisible();
    await phone.play({ motion: freshMotion({ person: 2, seconds: 90 }) }, { until: isLocked });

    await until(phone, /^Locked/);
    await laptop.getByText(/^Locked/).waitFor();
    const { request } = phone.page;
    expect((await request.get(`${link.origin}/sign-in`)).status()).toBe(404);
    const asBackend = await request.post(`${link.origin}/graphql`, {
      headers: { authorization: `Bearer ${bank.credential}` },
      data: { query: "{ tenant { id } }" },
    });
    expect((await asBackend.json()).errors[0].extensions.code).toBe("FORBIDDEN");
  });
});
