import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { type Browser, devices } from "playwright-core";
import { launchChromium } from "./chromium.js";

// What the browser client costs a page: the same events are fired with it and without it, in real
// time. The server is a stand-in that counts bytes, and never lets the client relax.

const SECONDS = 30;
const BUDGET = { coreShare: 0.01, bytesPerSecond: 1_500, gzippedBytes: 12_000 };
const ANSWER = {
  state: "UNKNOWN",
  verifiedUntil: null,
  sampling: { batchIntervalMs: 2_560, sensors: [] },
};

const script = await readFile(new URL(import.meta.resolve("@stillme/sdk/stillme.js")), "utf8");
let bodyBytes = 0;
const server = createServer(async (request, response) => {
  if (request.method !== "POST")
    return response
      .setHeader("content-type", "text/html")
      .end(`<script>${script}</script><button>1</button>`);
  bodyBytes += (await text(request)).length;
  return response.end(JSON.stringify({ data: { submitSamples: ANSWER } }));
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

/** Motion at 60 Hz, and in each second a swipe of 300 ms or a tap, and three keys. */
const ACTIVITY = `new Promise((resolve) => {
  const [target, input] = [document.querySelector("button"), document.body.appendChild(document.createElement("input"))];
  const noise = () => 3 * Math.random();
  const touch = (type, y) => target.dispatchEvent(new TouchEvent(type, { bubbles: true, changedTouches: [
    new Touch({ identifier: 1, target, clientX: 200, clientY: y, force: 0.3 + noise() / 30, radiusX: 9 + noise() })] }));
  const began = performance.now();
  let frame = 0;
  const timer = setInterval(() => {
    for (; frame < (performance.now() - began) * 0.06; frame++) {
      const motion = new DeviceMotionEvent("devicemotion", {
        accelerationIncludingGravity: { x: noise(), y: noise(), z: 9 + noise() },
        rotationRate: { alpha: noise(), beta: noise(), gamma: noise() } });
      dispatchEvent(Object.defineProperty(motion, "timeStamp", { value: began + frame / 0.06 }));
      const [step, length] = [frame % 60, frame % 120 < 60 ? 18 : 4];
      if (step <= length) touch(step === 0 ? "touchstart" : step === length ? "touchend" : "touchmove", length > 4 ? 600 - 20 * step : 10);
      if (step >= 30 && step % 10 === 0) input.dispatchEvent(new InputEvent("input", { inputType: "insertText", bubbles: true }));
    }
    if (frame >= ${60 * SECONDS}) resolve(clearInterval(timer));
  }, 16);
})`;

/** The processor time of the page's main thread, in seconds. */
async function measure(browser: Browser, withClient: boolean): Promise<number> {
  const page = await browser.newPage(devices["Pixel 7"]);
  await page.goto(url);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(
      ({ name }) => name === "ThreadTime",
    )?.value ?? Number.NaN;
  const before = await spent();
  if (withClient)
    await page.evaluate(`void (window.client = Stillme.start({ url: "${url}", token: "token" }))`);
  await page.evaluate(ACTIVITY);
  await page.evaluate("window.client?.flush()");
  return (await spent()) - before;
}

const browser = await launchChromium();
const [without, withClient] = await Promise.all([measure(browser, false), measure(browser, true)]);
await browser.close();
server.close().closeAllConnections();

const measured = {
  coreShare: (withClient - without) / SECONDS,
  bytesPerSecond: bodyBytes / SECONDS,
  gzippedBytes: gzipSync(script).length,
};
console.table({ measured, budget: BUDGET });
const names = Object.keys(BUDGET) as (keyof typeof BUDGET)[];
if (!names.every((name) => measured[name] <= BUDGET[name])) process.exitCode = 1;
