import { exec } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { simulateTouch } from "@stillme/ml/offline";
import { SampleSender } from "@stillme/sdk/node";
import { expect, onTestFinished, test } from "vitest";
import { PASSWORD } from "../server/src/testing/test-member.js";
import { hasChromium, useBrowser } from "./testing/browser.js";
import { commandLine } from "./testing/cli.js";
import { click, openConsole } from "./testing/console.js";

const newContext = useBrowser();

test.skipIf(!hasChromium)(
  "the printed link and the checklist lead to a first score, and the command line back in",
  async () => {
    const folder = await mkdtemp(join(tmpdir(), "stillme-"));
    onTestFinished(() => rm(folder, { recursive: true, force: true }));
    const { stillme, start } = commandLine(folder, { STILLME_LOG_LEVEL: "error" });
    const { url, greeting } = await start("serve", "--port", "0");
    const page = await openConsole(newContext, url);
    const typeAndEnter = async (...entries) => {
      for (const [name, text] of entries)
        await page.locator(`[name=${name}]`).pressSequentially(text);
      await page.keyboard.press("Enter");
    };

    await page.goto(/\S+\/setup#\S+/.exec(greeting)[0]);
    await typeAndEnter(["email", "operator@example.com"], ["password", PASSWORD]);
    await typeAndEnter(["name", "Bank"]);
    await click(page, "Create a key");
    const snippet = await page.locator("pre", { hasText: "stillme_sk_" }).textContent();
    const visit = async (command, take) => {
      const { token } = JSON.parse((await promisify(exec)(command)).stdout).data.startSession;
      const touch = simulateTouch({ person: 1, take, seconds: 50, taps: 0 });
      await new SampleSender({ url, token }).send({ touch });
    };
    await visit(snippet, 1);
    await page.getByText("Collect enough for a first model: done").waitFor();
    await visit(snippet.replace(", enroll: true", ""), 2);
    await page.getByText("Get to a first scored session").waitFor({ state: "detached" });

    await page.getByRole("link", { name: "Sessions" }).click();
    await page.getByRole("row").nth(1).getByRole("link").first().click();
    await page.getByText("Each signal's part").waitFor();
    expect(await page.getByRole("region", { name: "About" }).textContent()).toContain("phone-1");

    const sessionPage = page.url();
    const { stdout } = await stillme("reset-password", "Operator@example.com", "--url", url);
    await page.goto(stdout.split("\n")[0]);
    await typeAndEnter(["password", "another long password"]);
    await click(page, "Your account");
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await page.waitForURL("**/sign-in");
    await page.goto(sessionPage);
    await typeAndEnter(["email", "operator@example.com"], ["password", "another long password"]);
    await page.waitForURL(sessionPage);
    expect(await page.evaluate(() => document.cookie)).toBe("");
  },
);
