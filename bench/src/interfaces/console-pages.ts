import { launchChromium } from "../chromium.js";
import type { Stopwatch } from "./stopwatch.js";

/** Times each page in Chromium, from its address to the last of its data. */
export async function timeConsole(
  watch: Stopwatch,
  setupLink: string,
  user: string,
): Promise<void> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ baseURL: new URL(setupLink).origin });
    await watch.once("Console: first load, no cache", async () => {
      await page.goto(setupLink);
      await page.fill("[name=email]", "bench@example.com");
    });
    await page.fill("[name=password]", "a password for the benchmark");
    await page.keyboard.press("Enter");
    await page.waitForURL("/");
    for (const path of ["/", "/review", "/users", `/user?id=${user}`, "/models"]) {
      await watch.median(`Console: ${path.split("?")[0]}`, 3, async () => {
        await page.goto(path);
        await page.waitForSelector("h1");
        await page.waitForSelector("[aria-label=Loading]", { state: "detached" });
      });
    }
  } finally {
    await browser.close();
  }
}
