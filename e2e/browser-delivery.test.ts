import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { browserScript, bundle, hasChromium } from "./testing/browser.js";
import { until, useSdkPage, walk } from "./testing/sdk-page.js";

const { app, openPage } = useSdkPage();

const storedSequences = async (bank) =>
  (await bank.sql("SELECT stream, sequence FROM batches"))
    .map(({ stream, sequence }) => `${stream}/${sequence}`)
    .sort();
const sentSequences = (phone) =>
  [...new Set(phone.inputs.map(({ stream, sequence }) => `${stream}/${sequence}`))].sort();

async function restartServer(whileDown) {
  const port = Number(new URL(app.url).port);
  await app.close();
  await whileDown();
  await app.open(port);
}

test("the browser build is at most 12 KB gzipped", () => {
  expect(gzipSync(browserScript).length).toBeLessThanOrEqual(12_000);
});

describe.runIf(hasChromium)("in a browser", () => {
  test("after a minute offline and a server restart, nothing is lost or doubled, and a lock arrives", async () => {
    const { bank, session, phone, page, begin, reaches } = await openPage({
      login: { enroll: true },
    });
    await begin();
    const { motion } = walk(1, 90);
    const part = (from, to) => ({
      motion: Object.fromEntries(
        Object.entries(motion).map(([name, values]) => [name, values.subarray(50 * from, 50 * to)]),
      ),
    });
    await phone.play(part(0, 15));

    await page.context().setOffline(true);
    await restartServer(() => phone.play(part(15, 75)));
    const other = await bank.signIn();
    await other.reportChallenge(false);
    await page.context().setOffline(false);
    await reaches("LOCK");
    await phone.play(part(75, 90));
    await page.evaluate("client.flush()");

    expect(await storedSequences(bank)).toEqual(sentSequences(phone));
    expect(phone.inputs.length).toBeGreaterThan(sentSequences(phone).length);
    const samples = new Set(phone.batches.flatMap(({ motion }) => [...motion.t]));
    const [{ covered }] = await bank.sql(
      "SELECT covered_ms AS covered FROM sessions WHERE id = $1",
      [session.id],
    );
    expect([samples.size, Math.round(covered / 1000)]).toEqual([4_500, 90]);
    expect(phone.errors).toEqual([]);
  });

  test("a reload keeps the device id and what was unsent, and a second tab shares the session", async () => {
    const { bank, phone, page, begin, read } = await openPage();
    await begin();
    const id = await read("Stillme.deviceId()");
    await page.route("**/graphql", (route) => route.abort());
    await phone.play(walk(1, 10));
    await page.goto("about:blank");
    await page.unroute("**/graphql");
    await page.goBack();

    await begin();
    await page.evaluate("client.flush()");
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await begin(tab);
    await tab.evaluate("client.addContext({ 'light.lux': 3 }), client.flush()");

    expect([await read("Stillme.deviceId()"), await tab.evaluate("Stillme.deviceId()")]).toEqual([
      id,
      id,
    ]);
    expect(new Set(phone.batches.flatMap(({ motion }) => [...motion.t])).size).toBe(500);
    expect(await storedSequences(bank)).toHaveLength(sentSequences(phone).length + 1);
  });

  test("it renews its token, follows the plan, and stops when the session ends", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    const { session, phone, begin, read, reaches } = await openPage({ tenant: bank });
    await begin();
    await reaches("UNKNOWN");
    app.advance(16 * 60_000);

    await phone.play(walk(1, 40));
    await reaches("ALLOW");
    const before = phone.inputs.length;
    for (let second = 0; second < 20; second++) {
      await read("client.addContext({ 'light.lux': 3 })");
      await phone.pass(1_000);
    }
    expect(phone.inputs.length - before).toBeOneOf([4, 5]);

    await session.end();
    await until(async () => (await read("client.signals.motion")) === "stopped");
    expect(await read("[client.status.state, codes]")).toEqual(["UNKNOWN", ["SESSION_ENDED"]]);
  });

  test("the stored answer to a repeated batch does not undo a lock", async () => {
    const { session, phone, page, begin, read, reaches } = await openPage();
    await begin();
    await reaches("LEARNING");
    await page.route("**/graphql", (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await read("client.addContext({ 'light.lux': 3 }), void client.flush()");
    await until(async () => (await session.tenant.sql("SELECT FROM batches")).length === 1);
    await session.reportChallenge(false);
    await reaches("LOCK");

    await until(async () => phone.inputs.length > 1 || void (await phone.pass(500)));
    await read("client.flush()");

    expect(await read("client.status.state")).toBe("LOCK");
  });

  test("ALLOW lapses while the token cannot be renewed, and the app can say that the session is over", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    const script =
      "window.moreOptions = { renewToken: async () => { if (window.over) return null; throw new Error('down') } }";
    const { phone, begin, read, reaches } = await openPage({ tenant: bank, script });
    await begin();
    await phone.play(walk(1, 40));
    await reaches("ALLOW");

    app.advance(16 * 60_000);
    await phone.play(walk(1, 80));
    expect(await read("client.status")).toMatchObject({ state: "UNKNOWN", decidedBy: "device" });

    await read("window.over = true");
    await until(
      async () =>
        (await read("client.signals.motion")) === "stopped" || void (await phone.pass(2_000)),
    );
  });

  test("a page that hides sends what it has, in a small request that outlives it", async () => {
    const { phone, begin, read } = await openPage();
    await begin();
    await phone.play(walk(1, 5));
    await read("client.flush()");

    const request = await read(`new Promise((resolve) => {
      window.fetch = async (_, { keepalive, body }) => resolve({ keepalive, isSmall: body.length < 65536 });
      client.addContext({ "light.lux": 3 });
      dispatchEvent(new Event("pagehide"));
    })`);

    expect(request).toEqual({ keepalive: true, isSmall: true });
  });

  test("an origin that the tenant has not allowed is refused, and told why", async () => {
    const { bank, phone, begin, read } = await openPage({ allowed: false });
    await begin();
    await phone.play(walk(1, 5));
    await until(async () => (await read("codes")).includes("ORIGIN_NOT_ALLOWED"));
    expect(await storedSequences(bank)).toEqual([]);
  });

  test("the React hook gives the state, and stops with its component", async () => {
    const script = bundle(`
      import { useStillme } from "@stillme/sdk/react";
      import { createElement, StrictMode } from "react";
      import { createRoot } from "react-dom/client";
      function State(props) {
        const { status, client } = useStillme(props);
        window.client = client ?? window.client;
        return status?.state;
      }
      window.root = createRoot(document.querySelector("div"));
      window.show = (props) => root.render(createElement(StrictMode, null, createElement(State, props)));`);
    const { session, page, read } = await openPage();
    await page.addScriptTag({ content: script });
    await page.evaluate((props) => show(props), { url: app.url, token: session.credential });
    await until(async () => (await page.textContent("div")) === "LEARNING");
    await session.reportChallenge(false);
    await until(async () => (await page.textContent("div")) === "LOCK");

    await read("root.unmount()");
    expect(await read("client.signals.touch")).toBe("stopped");
  });

  test("with its signed model a device decides offline, and the server's state wins afterwards", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    await bank.updatePolicy({ onDeviceScoring: true });
    const { session, phone, page, begin, read, reaches } = await openPage({
      tenant: bank,
      login: { enroll: true },
    });
    const { modelSigningKey } = await bank.run("{ tenant { modelSigningKey } }");
    await page.addScriptTag({
      content: bundle(`import { onDeviceScorer } from "@stillme/sdk/on-device";
        window.moreOptions = { offline: onDeviceScorer({ publicKey: ${JSON.stringify(modelSigningKey)}, onModel: () => (window.hasModel = true) }) };`),
    });
    await begin();
    await until(() => read("window.hasModel"));

    await page.context().setOffline(true);
    await restartServer(async () => {
      await phone.play(walk(1, 40));
      expect(await read("client.status")).toMatchObject({ state: "ALLOW", decidedBy: "device" });
      await phone.play(walk(2, 40));
      expect(await read("client.status")).toMatchObject({ state: "LOCK", decidedBy: "device" });
    });
    await page.context().setOffline(false);
    await until(
      async () =>
        (await read("client.status.decidedBy")) === "server" || void (await phone.pass(500)),
    );
    await read("client.flush()");
    await reaches("LOCK");
    await session.reportChallenge(true);
    await reaches("UNKNOWN");
  });
});
