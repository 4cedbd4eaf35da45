import { beforeAll, describe, expect, test } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { hasChromium, useBrowser } from "./testing/browser.js";
import { consoleFolder, openConsole, seriousAxeFindings, untilLoaded } from "./testing/console.js";

const app = useTestApp({}, { consoleFolder });
const newContext = useBrowser();

/** Each page that reads from a tenant, and what it says in a tenant that has nothing. */
const PAGES = {
  "/": "No doubt in this period",
  "/review": "Nothing to review",
  "/sessions": "Nobody is signed in",
  "/sessions?reference=tx-1": "No action has this reference",
  "/session?id=SESSION": "There is no such session",
  "/users": "No users yet",
  "/user?id=u1": "There is no such user",
  "/models": "No models yet",
  "/settings": "Save policy",
  "/settings?tab=keys": "first key",
  "/settings?tab=members": "None is open",
  "/settings?tab=webhooks": "No endpoints",
  "/settings?tab=audit": "Create tenant",
};
const USER_TABS = ["sessions", "versions", "devices", "weights", "age"].map(
  (tab) => `/user?id=u1&tab=${tab}`,
);
const FORMS = [
  "/try",
  "/account",
  "/sign-in",
  "/setup",
  "/reset",
  "/invitation",
  "/phone",
  "/nowhere",
];

let admin;
let newcomer;
let sessionId;
const pathOf = (page) => page.replace("SESSION", sessionId);

beforeAll(async () => {
  const bank = await app.newTenant();
  const visit = (person, enroll) =>
    bank.signIn({ user: `u${person}`, device: `d${person}`, enroll });
  await app.withJobsHeld(async () => {
    for (let person = 1; person <= 5; person++) {
      for (const seconds of [80, 40]) {
        const phone = await visit(person, true);
        await phone.carry({ person, seconds, batchSeconds: 60 });
        if (person === 1) await phone.swipe({ person, seconds: 20 });
        await phone.end();
      }
    }
  });
  await bank.trained();
  const phone = await visit(1, false);
  await bank.trained();
  await phone.carry({ person: 1, seconds: 20 });
  await phone.assess({ reference: "tx-1" });
  await phone.carry({ person: 9, seconds: 60 });
  sessionId = phone.id;
  admin = await bank.newMember("ADMIN");
  newcomer = await (await app.newTenant()).newMember("ADMIN");
});

describe.skipIf(!hasChromium)("every page of the console", () => {
  test.each([...Object.keys(PAGES), ...USER_TABS, ...FORMS])(
    "%s has no serious axe finding, wide in light and at phone width in dark, and works by keyboard",
    async (path) => {
      const page = await openConsole(newContext, app.url, admin);
      await page.goto(pathOf(path));
      await untilLoaded(page);
      expect(await seriousAxeFindings(page)).toEqual([]);
      expect(await controlsThatTabSkips(page)).toEqual([]);

      await page.emulateMedia({ colorScheme: "dark" });
      await page.setViewportSize({ width: 360, height: 740 });
      await page.waitForSelector("html[data-mantine-color-scheme=dark]");
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { timeout: 20_000 })
        .toBe(360);
      expect(await seriousAxeFindings(page)).toEqual([]);
    },
  );

  test.each(Object.entries(PAGES))(
    "%s shows that it loads, that it failed, and then %s",
    async (path, empty) => {
      const page = await openConsole(newContext, app.url, newcomer);
      let answer;
      let held = new Promise((resolve) => {
        answer = resolve;
      });
      await page.route("**/graphql", async (route) => {
        if (!held || route.request().postData().includes("query Account")) return route.continue();
        return route.fulfill({ json: await held });
      });
      await page.goto(pathOf(path));
      await page.getByRole("heading", { level: 1 }).waitFor();
      await page.getByRole("status", { name: "Loading" }).first().waitFor();

      answer({
        errors: [{ message: "The disk is full.", extensions: { code: "INTERNAL_SERVER_ERROR" } }],
      });
      await untilLoaded(page);
      const failures = page.getByRole("alert").filter({ hasText: "The disk is full." });
      expect(await failures.count()).toBeGreaterThan(0);

      held = null;
      while ((await failures.count()) > 0) {
        await failures
          .first()
          .getByRole("button")
          .evaluateAll(([retry]) => retry?.click());
      }
      await page.getByText(empty).waitFor();
    },
  );
});

/** Tabs once around the page. Within a group of radios or tabs, arrow keys do the rest. */
async function controlsThatTabSkips(page) {
  const stops = await page.evaluate(() => {
    addEventListener("focusin", ({ target }) => target.setAttribute("data-reached", ""));
    return document.querySelectorAll("a, button, input, select, textarea, [tabindex]").length;
  });
  for (let stop = 0; stop < stops + 2; stop++) await page.keyboard.press("Tab");
  return page.evaluate(() =>
    [...document.querySelectorAll("a[href], button, input, select, textarea")]
      .filter((control) => control.checkVisibility() && !control.disabled)
      .filter(
        (control) =>
          !control.matches(
            "[data-reached], :is([role=tablist], [role=radiogroup]):has([data-reached]) *",
          ),
      )
      .filter((control) => !control.closest("[aria-hidden=true]"))
      .map((control) => control.outerHTML),
  );
}
