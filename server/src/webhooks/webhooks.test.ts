import { openServices } from "@stillme/server";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { claimDeliveries } from "../../dist/webhooks/deliveries.js";
import { Dispatcher } from "../../dist/webhooks/dispatcher.js";
import { Sender } from "../../dist/webhooks/sender.js";
import { useTestApp } from "../testing/test-app.js";
import { onPostgres } from "../testing/test-database.js";
import { RECEIVERS_ALLOWED, startReceiver } from "../testing/test-receiver.js";

const app = useTestApp(RECEIVERS_ALLOWED);
const HOUR_MS = 3_600_000;
const CREATE = `mutation ($input: CreateWebhookEndpointInput!) {
  createWebhookEndpoint(input: $input) { secret endpoint { id } } }`;

async function newReceiver() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return receiver;
}

/** A tenant with an endpoint, by default for the one event that `consent` causes. */
async function setUp(eventTypes = ["CONSENT_GIVEN"]) {
  const bank = await app.newTenant();
  const receiver = await newReceiver();
  const { secret, endpoint } = await bank.run(CREATE, { input: { url: receiver.url, eventTypes } });
  const { id } = endpoint;
  // So that no retry outlives the receiver.
  onTestFinished(() => bank.run(`mutation { deleteWebhookEndpoint(id: "${id}") }`));
  const read = () =>
    bank.run(`{ webhookEndpoint(id: "${id}") { status failingSince deliveries(first: 60) { nodes {
      id status event { type } attempts { responseStatus error } } } } }`);
  return {
    bank,
    receiver,
    secret,
    id,
    read,
    consent: (user = "ada") =>
      bank.run(`mutation { saveUser(input: {user: "${user}", consent: true}) { id } }`),
    update: (input) =>
      bank.run(
        "mutation ($input: UpdateWebhookEndpointInput!) { updateWebhookEndpoint(input: $input) { status } }",
        { input: { id, ...input } },
      ),
    /** The newest delivery, once its log holds this many attempts. */
    attempted: (count) =>
      vi.waitUntil(async () => {
        const [delivery] = (await read()).deliveries.nodes;
        return delivery?.attempts.length === count && delivery;
      }, 30_000),
  };
}

function pass(ms) {
  app.advance(ms);
  app.services.wakeups.wakeAll();
}

/** The reference library, on the server's clock. */
function verify(secret, { body, headers }) {
  const clock = vi.spyOn(Date, "now").mockReturnValue(app.now);
  try {
    return new Webhook(secret).verify(body, headers);
  } finally {
    clock.mockRestore();
  }
}

test("the reference library verifies a lock's delivery, and no altered one", async () => {
  const { bank, receiver, secret } = await setUp(["STATE_CHANGED"]);
  const user = 'zoë "😀"';
  const phone = await bank.signIn({ user });

  await phone.reportChallenge(false);

  const request = await receiver.next();
  const [{ cursor }] = await bank.events("STATE_CHANGED");
  expect(verify(secret, request)).toMatchObject({
    type: "STATE_CHANGED",
    timestamp: new Date(app.now).toISOString(),
    data: { cursor, user, device: "ada-phone", sessionId: phone.id, state: "LOCK" },
  });
  const altered = { ...request, body: request.body.replace("LOCK", "ALLOW") };
  expect(() => verify(secret, altered)).toThrow("No matching signature");
  expect(JSON.stringify(await bank.tables())).not.toContain(
    Buffer.from(secret.slice("whsec_".length), "base64").toString("hex"),
  );
});

test("a delivery is tried ten times under one id, and can then be sent again by hand", async () => {
  const { bank, receiver, secret, consent, attempted } = await setUp();
  receiver.answer = (response) => response.writeHead(500).end();
  await consent();

  for (let count = 1; count < 10; count++) {
    expect((await attempted(count)).status).toBe("PENDING");
    pass(count < 6 ? 6 * HOUR_MS : [11, 16, 23, 27][count - 6] * HOUR_MS);
  }
  const failed = await attempted(10);
  receiver.answer = (response) => response.writeHead(204).end();
  await bank.run(`mutation { redeliverWebhook(id: "${failed.id}") { id } }`);

  expect(failed).toMatchObject({ status: "FAILED", event: { type: "CONSENT_GIVEN" } });
  expect(failed.attempts[0]).toEqual({ responseStatus: 500, error: "The receiver answered 500." });
  expect((await attempted(11)).status).toBe("DELIVERED");
  const ids = receiver.requests.map(({ headers }) => headers["webhook-id"]);
  expect(ids).toEqual(Array(11).fill(failed.id));
  expect(verify(secret, receiver.requests.at(-1)).type).toBe("CONSENT_GIVEN");
});

test("a retry waits for its time, and holds up no later event", async () => {
  const { receiver, consent, attempted } = await setUp();
  receiver.answer = (response) => response.destroy();
  await consent("ada");
  expect((await attempted(1)).attempts[0].error).toBe("The request failed with ECONNRESET.");
  receiver.answer = (response) => response.end();

  pass(4_000);
  await consent("bob");
  await attempted(1);
  pass(2_000);

  const requests = [await receiver.next(), await receiver.next(), await receiver.next()];
  expect(requests.map(({ payload }) => payload.data.user)).toEqual(["ada", "bob", "ada"]);
});

test("both secrets verify during a rotation, and only the new one after it", async () => {
  const { bank, receiver, secret: old, id, consent, attempted } = await setUp();
  const { secret } = await bank.run(`mutation { rotateWebhookSecret(id: "${id}") { secret } }`);

  await consent("ada");
  const during = await receiver.next();
  expect(verify(old, during)).toEqual(verify(secret, during));

  await attempted(1);
  pass(24 * HOUR_MS);
  await consent("bob");
  const after = await receiver.next();
  expect(verify(secret, after).data.user).toBe("bob");
  expect(() => verify(old, after)).toThrow("No matching signature");
});

test("an endpoint that is gone is given up, and gets what it missed when it resumes", async () => {
  const { receiver, consent, read, update, attempted } = await setUp();
  receiver.answer = (response) => response.writeHead(410).end();
  await consent("ada");
  await attempted(1);
  await consent("bob");
  pass(HOUR_MS);
  expect(await read()).toMatchObject({ status: "GIVEN_UP", failingSince: expect.any(String) });

  const moved = await newReceiver();
  await update({ url: moved.url, active: true });

  const requests = [await moved.next(), await moved.next()];
  expect(requests.map(({ payload }) => payload.data.user).sort()).toEqual(["ada", "bob"]);
  expect(receiver.requests).toHaveLength(1);
});

test("a resumed endpoint gets what ran out of retries, and what has waited for over a month", async () => {
  const { bank, receiver, consent, update, attempted } = await setUp();
  receiver.answer = (response) => response.writeHead(500).end();
  await consent("ada");
  await attempted(1);
  await update({ active: false });
  await bank.sql("UPDATE webhook_deliveries SET status = 'FAILED', next_attempt_at = NULL");
  const moved = await newReceiver();
  moved.answer = (response) => response.writeHead(410).end();

  await update({ url: moved.url, active: true });

  await attempted(2);
  pass(31 * 24 * HOUR_MS);
  await app.sweep(bank);
  moved.answer = (response) => response.end();
  await update({ active: true });
  expect((await attempted(3)).status).toBe("DELIVERED");
});

test("a redirect is a failure, and is not followed", async () => {
  const { receiver, consent, attempted } = await setUp();
  const elsewhere = await newReceiver();
  receiver.answer = (response) => response.writeHead(307, { location: elsewhere.url }).end();

  await consent();

  expect((await attempted(1)).attempts[0].error).toMatch(/307. Redirects are not followed/);
  expect(elsewhere.connections).toBe(0);
});

test("by default no connection is made to a private address, by number or by name", async () => {
  const receiver = await newReceiver();
  const post = (networks, origin) => {
    const sender = new Sender(networks);
    const message = { url: `${origin}:${receiver.port}`, headers: {}, body: "{}" };
    return sender.post(message, new AbortController().signal).finally(() => sender.close());
  };

  for (const origin of ["https://127.0.0.1", "https://localhost", "http://localhost"])
    await expect(post([], origin)).rejects.toThrow("The address was refused");
  expect(receiver.connections).toBe(0);
  expect(await post(["127.0.0.1/32"], "http://localhost")).toBe(200);
});

test("a URL that could never work is refused by name", async () => {
  const { bank, receiver } = await setUp();
  const create = (url) => bank.run(CREATE, { input: { url } });
  const malformed = ["no url", "mailto:ada", receiver.url.replace("//", "//ada:secret@")];

  for (const url of malformed)
    await expect(create(url)).rejects.toMatchObject({ code: "BAD_USER_INPUT", field: "url" });
  const networks = app.config.webhookNetworks.splice(0);
  onTestFinished(() => void app.config.webhookNetworks.push(...networks));
  await expect(create(receiver.url)).rejects.toMatchObject({ code: "WEBHOOK_ADDRESS_REFUSED" });
});

test("several replicas send each event once", async () => {
  const services = onPostgres
    ? await openServices(app.config, { clock: () => app.now })
    : app.services;
  const replicas = [new Dispatcher(services), new Dispatcher(services)];
  const { receiver, consent, read } = await setUp();
  const users = Array.from({ length: 40 }, (_, index) => `user-${index}`);

  await Promise.all(users.map(consent));
  await vi.waitUntil(async () => {
    const { nodes } = (await read()).deliveries;
    return nodes.filter(({ status }) => status === "DELIVERED").length === users.length;
  }, 30_000);
  await Promise.all(replicas.map((replica) => replica.close()));
  if (onPostgres) await services.close();

  expect(receiver.requests.map(({ payload }) => payload.data.user).sort()).toEqual(users.sort());
});

test("a delivery whose process died is taken over", async () => {
  const { bank, receiver, id, consent, update } = await setUp();
  await update({ active: false });
  await consent();
  const { database, keyring } = app.services;
  const { claims } = await database.inTenant(bank.id, async (tx) => {
    await tx.query("UPDATE webhook_endpoints SET status = 'ACTIVE'");
    return claimDeliveries(tx, keyring, id);
  });

  pass(60_000);

  expect((await receiver.next()).headers["webhook-id"]).toBe(claims[0].id);
});
