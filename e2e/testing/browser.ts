import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unpackSamples } from "@stillme/schema";
import { buildSync } from "esbuild";
import { chromium, devices } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath && process.env.CI)
  throw new Error("The browser tests need chromium on the PATH.");

export const hasChromium = Boolean(executablePath);
export const browserScript = readFileSync(
  new URL("../../sdk/dist/stillme.js", import.meta.url),
  "utf8",
);

export function bundle(contents, format = "iife") {
  const resolveDir = fileURLToPath(new URL(".", import.meta.url));
  return buildSync({ stdin: { contents, resolveDir }, bundle: true, format, write: false })
    .outputFiles[0].text;
}

/** Serves a handler, or one page, on an origin of its own that the tenant allows. */
export async function serveSite(tenant, site) {
  const server = createServer(
    typeof site === "string"
      ? (_, response) => response.setHeader("content-type", "text/html").end(site)
      : site,
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  await tenant?.updatePolicy({ allowedOrigins: [origin] });
  return origin;
}

/** Gives a function that opens a browser context, which closes with the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    if (hasChromium)
      browser = await chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic"],
      });
  });
  afterAll(() => browser?.close());

  return async (options) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    return context;
  };
}

/** Gives a function that opens an emulated phone, whose clock runs only with the server's. */
export function useChromium(app, newContext = useBrowser()) {
  return async (device = "Pixel 7", options = {}) => {
    const context = await newContext({ ...devices[device], ...options });
    await context.clock.install({ time: app.now - 1_000 });
    await context.clock.pauseAt(app.now);
    return new BrowserPhone(app, await context.newPage());
  };
}

class BrowserPhone {
  /** Every byte that the page sent to Stillme, and every error that reached the page. */
  sent = [];
  errors = [];
  #inFlight = new Set();

  constructor(app, page) {
    this.app = app;
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error));
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => this.sent.push(payload)),
    );
    page.on("request", (request) => {
      if (!request.url().endsWith("/graphql")) return;
      this.sent.push(request.url(), request.postData());
      this.#inFlight.add(request);
    });
    for (const end of ["requestfinished", "requestfailed"])
      page.on(end, (request) => this.#inFlight.delete(request));
    page.on("framenavigated", () => this.#inFlight.clear());
  }

  get inputs() {
    return this.sent
      .filter((text) => text?.includes("submitSamples"))
      .map((text) => JSON.parse(text).variables.input);
  }

  get batches() {
    return this.inputs.map(({ packed }) => unpackSamples(Buffer.from(packed, "base64")));
  }

  async pass(ms) {
    this.app.advance(ms);
    await this.page.clock.runFor(ms);
    do await this.page.evaluate(() => 0);
    while (this.#inFlight.size > 0);
  }

  /** Plays motion and touch as the events that Chrome on Android, or Safari on iOS, would fire. */
  async play({ motion, touch }, { sign = 1, until } = {}) {
    const events = [
      ...rowsOf(motion, ["ax", "ay", "az", "gx", "gy", "gz"]).map((row) => ({ ...row, sign })),
      ...rowsOf(touch, ["phase", "pointer", "x", "y", "pressure", "size"]),
    ].sort((a, b) => a.t - b.t);
    const STEP_MS = 5_000;
    for (let from = events[0].t; from <= events.at(-1).t && !(await until?.()); from += STEP_MS) {
      const due = events
        .filter(({ t }) => t >= from && t < from + STEP_MS)
        .map((row) => ({ ...row, t: row.t - from }));
      await this.page.evaluate(scheduleEvents, JSON.stringify(due));
      await this.pass(STEP_MS);
    }
  }

  /** Types on the real keyboard, with the given times between keys. */
  async type(selector, text, gapsMs = []) {
    await this.page.focus(selector);
    for (const [index, character] of [...text].entries()) {
      await this.pass(gapsMs[index] ?? 100 + 13 * index);
      await this.page.keyboard.type(character);
    }
  }
}

function rowsOf(table, names) {
  return Array.from(table?.t ?? [], (t, row) => ({
    t,
    ...Object.fromEntries(names.map((name) => [name, table[name]?.[row]])),
  }));
}

/** Runs in the page. Events are fired a few times a second, each with its own timestamp. */
function scheduleEvents(json) {
  const start = performance.now();
  const degrees = (radians) => (radians == null ? null : (radians * 180) / Math.PI);
  const eventOf = ({ sign, ax, ay, az, gx, gy, gz, phase, pointer, x, y, pressure, size }) => {
    if (sign) {
      return new DeviceMotionEvent("devicemotion", {
        accelerationIncludingGravity: { x: sign * ax, y: sign * ay, z: sign * az },
        rotationRate: { alpha: degrees(gx), beta: degrees(gy), gamma: degrees(gz) },
      });
    }
    const point = new Touch({
      identifier: pointer,
      target: document.body,
      clientX: x ?? 50,
      clientY: y ?? 50,
      force: pressure ?? 0,
      radiusX: size ?? 0,
    });
    return new TouchEvent(["touchstart", "touchmove", "touchend"][phase], {
      changedTouches: [point],
      bubbles: true,
    });
  };
  const rows = JSON.parse(json);
  for (let end = 1_000; end <= 5_000; end += 1_000) {
    setTimeout(() => {
      for (const row of rows.filter(({ t }) => t >= end - 1_000 && t < end)) {
        const event = Object.defineProperty(eventOf(row), "timeStamp", { value: start + row.t });
        (row.sign ? window : document.body).dispatchEvent(event);
      }
    }, end);
  }
}
