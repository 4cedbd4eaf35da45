import { existsSync, readdirSync, readFileSync } from "node:fs";
import * as nodeSdk from "@stillme/sdk/node";
import { transformSync } from "esbuild";
import express from "express";
import { buildSchema, parse, validate } from "graphql";
import { expect, test, vi } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";
import { freshMotion } from "../server/src/testing/test-phone.js";
import { bundle, hasChromium, serveSite, useChromium } from "./testing/browser.js";
import { examplesIn } from "./testing/docs.js";

const app = useTestApp();
const openPhone = useChromium(app);
const ROOT = new URL("..", import.meta.url);
const PAGES = [
  "README.md",
  ...readdirSync(new URL("docs", ROOT)).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

test.skipIf(!hasChromium)(
  "the integration page's backend and page, as printed, lock a thief out of a transfer",
  async () => {
    const [backend, frontend] = examplesIn("docs/integrating.md", "js");
    const bank = await app.newTenant();
    const session = { user: "ada" };
    const site = express().use(express.json(), (request, _, next) => {
      request.session = session;
      next();
    });
    const given = {
      app: site,
      require: () => nodeSdk,
      process: { env: { STILLME_URL: app.url, STILLME_KEY: bank.credential } },
      logIn: (_request, _response, next) => next(),
      transfer: (_, response) => response.json({ sent: true }),
      checkPassword: async (_, password) => password === "right",
    };
    new Function(...Object.keys(given), transformSync(backend, { format: "cjs" }).code)(
      ...Object.values(given),
    );
    site.get("/", (_, response) =>
      response.send(`<script type="module">
      const STILLME_URL = "${app.url}", credentials = {};
      const showLock = (locked) => { document.title = locked ? "locked" : "open"; };
      const post = async (path, body) => (await fetch(path, {
        method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) })).json();
      ${bundle(frontend, "esm")}</script>`),
    );
    const origin = await serveSite(bank, site);
    const phone = await openPhone();
    const shows = (title) => vi.waitUntil(async () => (await phone.page.title()) === title, 60_000);
    const post = (path, data) => phone.page.request.post(origin + path, { data });

    await phone.page.goto(origin);
    await shows("open");
    expect((await post("/transfer")).status()).toBe(200);
    await phone.play({ motion: freshMotion({ person: 1, seconds: 70 }) });
    const { device } = await bank.run(`{ session(id: "${session.stillme}") { device { id } } }`);
    await bank.endEnrollment({ device: device.id });
    await bank.trained();
    await phone.play({ motion: freshMotion({ person: 2, seconds: 30 }) });

    await shows("locked");
    expect((await post("/transfer")).status()).toBe(401);
    await post("/step-up", { password: "right" });
    await shows("open");
    expect((await post("/transfer")).status()).toBe(200);
  },
);

test("every GraphQL example in the manual is valid against the schema", () => {
  const schema = buildSchema(read("schema/schema.graphql"));
  const operations = PAGES.flatMap((page) => examplesIn(page, "graphql")).flatMap(
    (code) => parse(code).definitions,
  );
  const faults = operations.flatMap((operation) =>
    validate(schema, { kind: "Document", definitions: [operation] }),
  );

  expect(operations.length).toBeGreaterThan(5);
  expect(faults.map(String)).toEqual([]);
});

test("every link within the manual leads to a file, and to a heading in it", () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(
      ([, title]) =>
        `#${title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-")}`,
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)]
      .map(([, link]) => new URL(link, new URL(page, ROOT)))
      .filter(
        (url) =>
          !existsSync(url) ||
          (url.hash && !anchorsOf(readFileSync(url, "utf8")).includes(url.hash)),
      )
      .map((url) => `${page}: ${url.href.replace(ROOT.href, "")}`),
  );

  expect(broken).toEqual([]);
});
