import { describe, expect, test } from "vitest";
import { freshMotion } from "../server/src/testing/test-phone.js";
import { hasChromium, serveSite } from "./testing/browser.js";
import { until, useSdkPage, walk } from "./testing/sdk-page.js";

const { openPage } = useSdkPage();

describe.runIf(hasChromium)("in a browser", () => {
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
});
