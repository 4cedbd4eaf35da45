import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const consoleFolder = fileURLToPath(new URL("../../console/out", import.meta.url));
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/**
 * A tab, signed in with a test member's cookie if one is given. The test fails if a page throws,
 * breaks its content security policy or asks another origin for anything.
 */
export async function openConsole(newContext, url, member) {
  const context = await newContext({ baseURL: url, reducedMotion: "reduce" });
  if (member) {
    const [name, value] = member.headers.cookie.split("=");
    await context.addCookies([{ name, value, url }]);
  }
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a script opened a dialog: ${dialog.message()}`));
  page.on(
    "console",
    (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()),
  );
  page.on("request", (request) => !request.url().startsWith(url) && faults.push(request.url()));
  onTestFinished(() => expect(faults).toEqual([]));
  return page;
}

export const click = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Clicks a button, and then the one of the same action in the dialog that asks. */
export async function clickAndConfirm(scope, name, action = name) {
  await click(scope, name);
  await click((scope.page?.() ?? scope).getByRole("dialog"), action);
}

export async function untilLoaded(page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector("[aria-label=Loading]"));
}

export async function seriousAxeFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}
