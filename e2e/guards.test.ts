import { once } from "node:events";
import { expressGuard, fastifyGuard, Stillme } from "@stillme/sdk/node";
import express from "express";
import Fastify from "fastify";
import { describe, expect, onTestFinished, test } from "vitest";
import { useTestApp } from "../server/src/testing/test-app.js";

const app = useTestApp();
const CHALLENGE =
  'Bearer error="insufficient_user_authentication", error_description="More recent authentication is required"';

const FRAMEWORKS = {
  async express(stillme, options) {
    const server = express()
      .get("/", expressGuard(stillme, options), (_, response) => response.send("paid"))
      .listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}`;
  },
  async fastify(stillme, options) {
    const server = Fastify().get(
      "/",
      { preHandler: fastifyGuard(stillme, options) },
      async () => "paid",
    );
    onTestFinished(() => server.close());
    return server.listen({ port: 0, host: "127.0.0.1" });
  },
};

/** Brings a new session into a state. */
const REACH = {
  LEARNING: (bank) => bank.signIn({ device: "tablet" }),
  UNKNOWN: (bank) => bank.signIn(),
  ALLOW: (bank) => carryUntil(bank, 1, "ALLOW"),
  CHALLENGE: (bank) => carryUntil(bank, 2, "CHALLENGE"),
  LOCK: (bank) => carryUntil(bank, 2, "LOCK"),
};

async function carryUntil(bank, person, state) {
  const phone = await bank.signIn();
  for (let second = 0; second < 40 && (await phone.session("state")).state !== state; second++) {
    await phone.carry({ person, seconds: 3 });
    phone.pass(1);
  }
  return phone;
}

describe.each(Object.entries(FRAMEWORKS))("%s", (_, serve) => {
  async function guarded(stillme, options) {
    const url = await serve(stillme, {
      action: "payment",
      sessionId: ({ headers }) => headers["x-session"],
      ...options,
    });
    return async (sessionId) => {
      const response = await fetch(url, { headers: sessionId && { "x-session": sessionId } });
      return {
        status: response.status,
        challenge: response.headers.get("www-authenticate"),
        body: await response.text(),
      };
    };
  }

  test.each(Object.keys(REACH))("from %s, a step-up and a retry succeed", async (state) => {
    const bank = await app.newTenant();
    await bank.enroll();
    const stillme = new Stillme({ url: app.url, secretKey: bank.credential });
    const pay = await guarded(stillme);
    const { id: sessionId } = await REACH[state](bank);
    expect((await stillme.session(sessionId)).state).toBe(state);

    expect(await pay(sessionId)).toMatchObject(
      state === "ALLOW" ? { status: 200 } : { status: 401, challenge: `${CHALLENGE}, max_age="0"` },
    );
    await stillme.reportChallenge({ sessionId, passed: true });
    expect(await pay(sessionId)).toMatchObject({ status: 200, body: "paid" });
  });

  test("a route can let more pass, but never doubt, a missing session or a wrong key", async () => {
    const bank = await app.newTenant();
    const lenient = {
      alsoPass: ["LEARNING", "UNREACHABLE"],
      acrValues: ["urn:bank:passkey", "pwd"],
    };
    const pay = await guarded(new Stillme({ url: app.url, secretKey: bank.credential }), lenient);
    const payWithWrongKey = await guarded(
      new Stillme({ url: app.url, secretKey: "stillme_sk_wrong" }),
      lenient,
    );
    const phone = await bank.signIn();

    expect((await pay(phone.id)).status).toBe(200);
    expect((await payWithWrongKey(phone.id)).status).toBe(401);
    await phone.reportChallenge(false);
    expect((await pay(phone.id)).challenge).toBe(
      `${CHALLENGE}, acr_values="urn:bank:passkey pwd", max_age="0"`,
    );
    await phone.end();
    for (const sessionId of [phone.id, undefined]) {
      expect(await pay(sessionId)).toMatchObject({
        status: 401,
        challenge: expect.stringContaining('error="invalid_token"'),
      });
    }
  });

  test("when Stillme is unreachable it asks for step-up, unless the route chose otherwise", async () => {
    const broken = express()
      .use((_, response) => response.sendStatus(502))
      .listen(0, "127.0.0.1");
    onTestFinished(() => broken.close());
    await once(broken, "listening");
    const stillme = new Stillme({
      url: `http://127.0.0.1:${broken.address().port}`,
      secretKey: "stillme_sk_any",
    });

    expect((await (await guarded(stillme))("session")).status).toBe(401);
    expect((await (await guarded(stillme, { alsoPass: ["UNREACHABLE"] }))("session")).status).toBe(
      200,
    );
  });
});
