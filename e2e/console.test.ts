import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { PASSWORD } from "../server/src/testing/test-member.js";
import { RECEIVERS_ALLOWED, startReceiver } from "../server/src/testing/test-receiver.js";
import { hasChromium, useBrowser } from "./testing/browser.js";
import { click, clickAndConfirm, consoleFolder, openConsole } from "./testing/console.js";

const app = useTestApp(RECEIVERS_ALLOWED, { consoleFolder });
const newContext = useBrowser();
const openAs = async (tenant, role, email) =>
  openConsole(newContext, app.url, await tenant.newMember(role, email));

describe.skipIf(!hasChromium)("the console", () => {
  test("a lock appears live with its reason, and an analyst unlocks it and marks it as fraud", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    const phone = await bank.signIn();
    const page = await openAs(bank, "ANALYST");
    // So that only the subscription can bring the lock, and no poll.
    await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
    await page.goto("/review");
    await page.getByText("Nothing to review").waitFor();
    await page.getByText("Live", { exact: true }).waitFor();

    await phone.carry({ person: 2, seconds: 60 });
    await phone.assess({ reference: "tx-81" });

    const row = page.getByRole("row", { name: /Lock ada The phone moves unlike/ });
    await row.getByRole("link").first().click();
    await page.getByRole("searchbox").fill("X-8");
    await page.getByText("Session started").waitFor({ state: "detached" });
    expect(await page.getByRole("region", { name: "Timeline" }).textContent()).toMatch(
      /paymentStep up.*tx-81/,
    );

    await clickAndConfirm(page, "Unlock", "Unlock session");
    await page.getByRole("status", { name: "State" }).getByText("Unknown").waitFor();
    await clickAndConfirm(page, "Mark as fraud");
    await page.getByRole("status", { name: "State" }).getByText("Fraud").waitFor();
    expect(await phone.session("state causes")).toEqual({ state: "LOCK", causes: ["FRAUD"] });
  });

  test("an admin rolls a model back", async () => {
    const bank = await app.newTenant();
    const phone = await bank.signIn({ enroll: true });
    for (const seconds of [70, 70]) {
      await phone.carry({ person: 1, seconds, batchSeconds: 35 });
      await bank.trained();
    }
    const retired = (await bank.models()).find(({ status }) => status === "RETIRED");
    const page = await openAs(bank, "ADMIN");
    await page.goto("/user?id=ada&tab=versions");
    const row = page.getByRole("row", { name: retired.id.slice(-8) });

    await clickAndConfirm(row, "Roll back");

    await row.getByText("Active").waitFor();
    expect((await bank.profile("activeModels { id }")).activeModels).toEqual([{ id: retired.id }]);
  });

  test("the server refuses an admin's action to someone who has just been made an analyst", async () => {
    const bank = await app.newTenant();
    const page = await openAs(bank, "ADMIN", "demoted@example.com");
    const rate = async () =>
      (await bank.run("{ tenant { policy { challengeRate } } }")).policy.challengeRate;
    await page.goto("/settings");
    await page.locator("[name=shadowFamilies]").first().waitFor();
    await page.getByLabel("may draw a challenge").fill("10");
    await click(page, "Save policy");
    await vi.waitUntil(async () => (await rate()) === 0.1, 30_000);
    await page.getByText("The policy holds").waitFor();

    await bank.run('mutation { changeRole(email: "demoted@example.com", role: ANALYST) { id } }');
    await page.getByRole("radio", { name: "Monitor" }).check();
    await click(page, "Save policy");

    await page.getByText("updatePolicy needs the scope ADMIN.").waitFor();
    expect((await bank.run("{ tenant { policy { mode } } }")).policy.mode).toBe("ENFORCE");
  });

  test("an invited member sees their own tenant, and nothing of another", async () => {
    const [bank, shop] = [await app.newTenant(), await app.newTenant()];
    await bank.signIn({ user: "banks-own" });
    const foreign = await shop.signIn({ user: "shops-own" });
    const admin = await openAs(bank, "ADMIN");
    await admin.goto("/settings?tab=members");
    await click(admin, "Invite");
    await admin.getByRole("textbox", { name: "Email" }).fill("invited@example.com");
    await click(admin, "Create link");
    const page = await openConsole(newContext, app.url);
    await page.goto(await admin.locator("pre").textContent());
    await page.locator("[name=password]").fill(PASSWORD);
    await click(page, "Join");
    await page.getByRole("link", { name: "Users" }).waitFor();

    await page.goto(`/users?tenant=${shop.id}`);
    await page.getByText("banks-own").waitFor();
    expect(await page.content()).not.toContain("shops-own");
    await page.goto(`/session?id=${foreign.id}`);
    await page.getByText("There is no such session").waitFor();
    await page.goto("/user?id=shops-own");
    await page.getByText("There is no such user").waitFor();
  });

  test("a member of two tenants switches between them, and a link opens in its own", async () => {
    const [bank, shop] = [await app.newTenant(), await app.newTenant()];
    await bank.signIn({ user: "banks-own" });
    await shop.signIn({ user: "shops-own" });
    await bank.newMember("ANALYST", "both@example.com");
    const page = await openAs(shop, "ANALYST", "both@example.com");
    await page.goto("/users");
    await page.waitForURL(`**/users?tenant=${bank.id}`);
    const link = page.url();

    await click(page, "Tenant: bank");
    await page.getByRole("menuitem").last().click();
    await page.waitForURL(`**/?tenant=${shop.id}`);
    await page.getByRole("link", { name: "Users" }).click();
    await page.getByText("shops-own").waitFor();

    await page.goto(link);
    await page.getByText("banks-own").waitFor();
    expect(await page.content()).not.toContain("shops-own");
  });

  test("an id or a name that looks like HTML or a formula stays text, on the page and in CSV", async () => {
    const bank = await app.newTenant();
    const html = '<img src=x onerror="alert(1)">&amp;#?';
    const formula = '=HYPERLINK("x");=1+1';
    await bank.signIn({ user: html, device: "one", deviceName: formula });
    await bank.signIn({ user: formula, device: "@two", deviceName: html });
    const page = await openAs(bank, "ANALYST");
    const exported = async () => {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        click(page, "Export CSV"),
      ]);
      return parse(await readFile(await download.path()), { bom: true, columns: true });
    };

    await page.goto("/sessions");
    expect(await exported()).toMatchObject([
      { user: `'${formula}`, device: "'@two", device_name: html },
      { user: html, device: "one", device_name: `'${formula}` },
    ]);
    await page.goto("/users");
    expect((await exported()).map(({ user }) => user).sort()).toEqual([`'${formula}`, html]);
    await page.getByRole("link", { name: html }).click();
    await page.getByRole("tab", { name: "Devices" }).click();
    await page.getByRole("cell", { name: formula }).waitFor();
    expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(html);
    expect(await page.locator("main img").count()).toBe(0);
  });

  test("an admin adds a webhook, and sends a delivery again from its log", async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const bank = await app.newTenant();
    const page = await openAs(bank, "ADMIN");
    await page.goto("/settings?tab=webhooks");
    await click(page, "New endpoint");
    await page.getByRole("textbox", { name: "URL" }).fill(receiver.url);
    await click(page, "Add endpoint");
    expect(await page.locator("pre").textContent()).toMatch(/^whsec_/);
    await click(page, "Done");
    await bank.signIn();

    await click(
      page.getByRole("row", { name: /Consent given Delivered HTTP 2\d\d in \d+ ms 1/ }),
      "Send again",
    );

    await page
      .getByRole("row", { name: /Consent given Delivered HTTP 2\d\d in \d+ ms 2/ })
      .waitFor();
  });
});
