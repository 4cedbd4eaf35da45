import { vi } from "vitest";
import { useTestApp } from "../../server/src/testing/test-app.js";
import { freshMotion } from "../../server/src/testing/test-phone.js";
import { browserScript, serveSite, useChromium } from "./browser.js";

export const until = (condition) => vi.waitUntil(condition, 60_000);
export const walk = (person, seconds) => ({ motion: freshMotion({ person, seconds }) });

export function useSdkPage() {
  const app = useTestApp({}, { browserScript });
  const openPhone = useChromium(app);

  /** A page with the script tag, and a `begin` that starts the client on it. */
  async function openPage({ tenant, login, device, allowed = true, before, script = "" } = {}) {
    const bank = tenant ?? (await app.newTenant());
    const session = await bank.signIn(login);
    const phone = await openPhone(device);
    const { page } = phone;
    if (before) await page.addInitScript(before);
    await page
      .context()
      .exposeFunction("renewToken", () => session.renewToken().then(() => session.credential));
    const html = `<meta name="viewport" content="width=device-width"><form><input name="note"><input type="password"></form>
    <div style="height: 3000px"></div><script src="${app.url}/stillme.js"></script><script>${script}</script>`;
    await page.goto(await serveSite(allowed && bank ? bank : null, html));
    const begin = (on = page) =>
      on.evaluate(
        (given) => {
          window.codes = [];
          window.client = Stillme.start({
            ...given,
            renewToken,
            onError: ({ code }) => codes.push(code),
            ...window.moreOptions,
          });
        },
        { url: app.url, token: session.credential },
      );
    const read = (expression) => page.evaluate(expression);
    /** Lets time run, since the client's waits are on the page's clock. */
    const reaches = (state) =>
      until(
        async () => (await read("client.status?.state")) === state || void (await phone.pass(500)),
      );
    return { bank, session, phone, page, begin, read, reaches };
  }

  return { app, openPage };
}
