import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { freshMotion } from "../server/src/testing/test-phone.js";
import { browserScript, bundle, hasChromium, serveSite, useChromium } from "./testing/browser.js";

const app = useTestApp({}, { browserScript });
const openPhone = useChromium(app);
const until = (condition) => vi.waitUntil(condition, 60_000);
const walk = (person, seconds) => ({ motion: freshMotion({ person, seconds }) });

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

  test("its listeners are passive, a failing callback stays out of the page, and stop removes them all", async () => {
    const script =
      "window.moreOptions = { onSignals() { throw new Error('bug') }, onState() { throw new Error('bug') } }";
    const { phone, page, begin, read } = await openPage({ script });
    const devtools = await page.context().newCDPSession(page);
    const listeners = async () => {
      const { result } = await devtools.send("Runtime.evaluate", { expression: "window" });
      return (await devtools.send("DOMDebugger.getEventListeners", { objectId: result.objectId }))
        .listeners;
    };
    const before = await listeners();
    await begin();
    await phone.play(walk(1, 5));
    const added = (await listeners()).slice(before.length);
    expect(added.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["devicemotion", "touchmove", "input"]),
    );
    expect(added.filter(({ passive }) => !passive)).toEqual([]);

    await read("client.stop()");
    const requests = phone.sent.length;
    await phone.play(walk(1, 10));

    expect((await listeners()).length).toBe(before.length);
    expect(phone.sent.slice(requests).filter((text) => text.includes("submitSamples"))).toEqual([]);
    expect([phone.errors, await read("codes")]).toEqual([
      [],
      expect.arrayContaining(["CLIENT_FAILED"]),
    ]);
  });

  test("on iOS it asks for motion within a tap, and Safari's signs give Android's samples", async () => {
    const before = () => {
      DeviceMotionEvent.requestPermission = async () =>
        window.event?.type === "click" ? "granted" : "denied";
    };
    const [iphone, android] = [await openPage({ device: "iPhone 14", before }), await openPage()];
    await iphone.begin();
    expect(await iphone.read("client.signals.motion")).toBe("permission-needed");
    await iphone.page.mouse.click(100, 300);
    await until(async () => (await iphone.read("client.signals.motion")) !== "permission-needed");
    await android.begin();
    const { motion } = walk(1, 5);

    await iphone.phone.play({ motion }, { sign: -1 });
    await android.phone.play({ motion });

    for (const { phone, read } of [iphone, android]) {
      await read("client.flush()");
      expect(await read("client.signals")).toMatchObject({ motion: "live", gyroscope: "live" });
      for (const axis of ["ax", "ay", "az", "gx", "gy", "gz"]) {
        const sent = phone.batches.flatMap((batch) => [...(batch.motion?.[axis] ?? [])]);
        expect(sent).toEqual([...motion[axis]].map((value) => expect.closeTo(value, 2)));
      }
    }
  });

  test("a swipe that scrolls the page is captured to its end", async () => {
    const { phone, page, begin, read } = await openPage();
    await begin();
    const devtools = await page.context().newCDPSession(page);
    for (const [type, y] of [
      ["touchStart", 600],
      ["touchMove", 500],
      ["touchMove", 300],
      ["touchEnd"],
    ]) {
      await phone.pass(50);
      await devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: y ? [{ x: 200, y }] : [],
      });
    }
    await until(() => read("scrollY > 0"));
    await read("client.flush()");

    const [{ touch }] = phone.batches;
    expect([touch.phase[0], touch.y[0], touch.phase.at(-1), touch.y.at(-1)]).toEqual([
      0, 600, 2, 300,
    ]);
  });

  test("a soft keyboard is timed by its input, and paste and autofill are reported as such", async () => {
    const { phone, page, begin, read } = await openPage();
    await begin();
    const fire = (selector, event) =>
      page.evaluate(`document.querySelector('${selector}').dispatchEvent(${event})`);
    for (let key = 0; key < 3; key++) {
      await fire(
        "[name=note]",
        "new InputEvent('input', { inputType: 'insertCompositionText', data: 'a', bubbles: true })",
      );
    }
    await fire(
      "[type=password]",
      "new InputEvent('input', { inputType: 'insertFromPaste', bubbles: true })",
    );
    await fire("[type=password]", "new Event('input', { bubbles: true })");
    await read("client.flush()");

    const entries = phone.batches
      .flatMap(({ keys }) => keys)
      .map(({ field, source, t }) => [field, source, t.length]);
    expect(entries).toEqual([
      ["note", undefined, 3],
      ["password", "pasted", 1],
      ["password", "autofilled", 1],
    ]);
    expect(await read("client.signals.keys")).toBe("autofilled");
  });

  test("the login's rhythm waits for a token across pages, and only with consent", async () => {
    for (const consent of [true, false]) {
      const { phone, page, begin, read } = await openPage();
      await page.evaluate((consent) => void Stillme.holdLoginTiming({ consent }), consent);
      await phone.type("[type=password]", "hunter22");
      await page.reload();
      expect(phone.sent).toEqual([]);

      await begin();
      await read("client.flush()");
      expect(phone.batches.flatMap(({ keys }) => keys).map(({ t }) => t.length)).toEqual(
        consent ? [8] : [],
      );
    }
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

  test("it says why a signal is not live", async () => {
    const { phone, page, begin, read } = await openPage();
    await begin();
    await phone.play({ motion: freshMotion({ person: 1, seconds: 5, gyroscope: false }) });
    expect(await read("client.signals")).toEqual({
      motion: "live",
      gyroscope: "no-sensor",
      touch: "nothing-yet",
      keys: "nothing-yet",
    });
    await read(
      "Object.defineProperty(document, 'hidden', { value: true }), document.dispatchEvent(new Event('visibilitychange'))",
    );
    expect(await read("client.signals.motion")).toBe("in-background");

    await read(
      "client.stop(), Object.defineProperty(window, 'isSecureContext', { value: false }), 0",
    );
    await begin();
    expect(await read("client.signals.motion")).toBe("insecure-context");

    const framed = page.url();
    await page.goto(await serveSite(null, `<iframe src="${framed}"></iframe>`));
    const frame = page.frames()[1];
    await begin(frame);
    expect(await frame.evaluate("client.signals.motion")).toBe("blocked-by-policy");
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
