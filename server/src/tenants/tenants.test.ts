import { describe, expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const MINUTE = 60_000;

describe("secret keys", () => {
  const REVOKE = "mutation ($id: ID!) { revokeSecretKey(id: $id) { revokedAt } }";

  test("a key is stored only as a hash, and stops working when revoked", async () => {
    const bank = await app.newTenant();
    const { key, secret } = await bank.run(
      'mutation { createSecretKey(name: "billing") { key { id hint } secret } }',
    );
    expect(secret).toMatch(/^stillme_sk_[\w-]+$/);
    expect(key.hint).toBe(`stillme_sk_…${secret.slice(-4)}`);
    const randomPart = Buffer.from(secret.slice(11), "base64url").subarray(32).toString("hex");
    expect((await bank.tables()).secret_keys.join()).not.toMatch(
      new RegExp(`${secret.slice(-30)}|${randomPart}`),
    );
    expect(await app.client(secret).run("{ tenant { id } }")).toEqual({ id: bank.id });

    await bank.run(REVOKE, key);

    await expect(app.client(secret).run("{ tenant { id } }")).rejects.toMatchObject({
      code: "UNAUTHENTICATED",
    });
  });

  test("a tenant cannot lock itself out, and the operator can let it back in", async () => {
    const bank = await app.newTenant();
    const { nodes } = await bank.run("{ secretKeys { nodes { id } } }");
    await expect(bank.run(REVOKE, nodes[0])).rejects.toMatchObject({ code: "LAST_SECRET_KEY" });

    const { secretKey } = await app.operator.run(
      `mutation { recoverTenant(id: "${bank.id}") { secretKey } }`,
    );

    expect(await app.client(secretKey).run("{ tenant { id } }")).toEqual({ id: bank.id });
  });
});

describe("users and devices", () => {
  test("no session starts without consent, and recorded consent holds for later ones", async () => {
    const bank = await app.newTenant();
    await expect(bank.signIn({ consent: undefined })).rejects.toMatchObject({
      code: "CONSENT_REQUIRED",
    });
    await bank.run('mutation { saveUser(input: {user: "ada", consent: true, age: 36}) { id } }');

    const phone = await bank.signIn({ consent: undefined });

    expect(await phone.session("user { id age }")).toEqual({ user: { id: "ada", age: 36 } });
  });

  test("withdrawing consent stops collection at once", async () => {
    const bank = await app.newTenant();
    const phone = await bank.signIn();

    await expect(bank.signIn({ device: "tablet", consent: false })).rejects.toMatchObject({
      code: "CONSENT_REQUIRED",
    });

    await expect(phone.carry({ person: 1, seconds: 2 })).rejects.toMatchObject({
      code: "CONSENT_REQUIRED",
    });
    expect(await bank.run('{ user(id: "ada") { consentedAt } }')).toEqual({ consentedAt: null });
  });

  test("a revoked device sends nothing and starts nothing", async () => {
    const bank = await app.newTenant();
    const phone = await bank.signIn();

    await bank.run('mutation { revokeDevice(id: "ada-phone") { id } }');

    await expect(phone.submit({})).rejects.toMatchObject({ code: "DEVICE_REVOKED" });
    await expect(bank.signIn()).rejects.toMatchObject({ code: "DEVICE_REVOKED" });
  });

  test("once a stolen, locked phone is revoked, its owner can enroll on a new one", async () => {
    const bank = await app.newTenant();
    await (await bank.signIn()).reportChallenge(false);
    await bank.run('mutation { revokeDevice(id: "ada-phone") { id } }');

    const replacement = await bank.signIn({ device: "new-phone", enroll: true });

    expect(await replacement.session()).toMatchObject({
      enrolling: true,
      verifiedUntil: expect.any(String),
    });
  });

  test("a user's id stays text, and is stored in one table only", async () => {
    const bank = await app.newTenant();
    const user = "O'Hara\"; DROP TABLE users; -- :user $1 名前";
    await (await bank.signIn({ user, enroll: true })).reportChallenge(false);

    expect(await bank.profile("user { id }", { user })).toEqual({ user: { id: user } });
    const holding = Object.entries(await bank.tables()).filter(([, rows]) =>
      rows.join().includes("名前"),
    );
    expect(holding.map(([name]) => name)).toEqual(["users"]);
  });

  test("first logins at the same moment make one user, one profile and one enrollment", async () => {
    const bank = await app.newTenant();
    await Promise.all(Array.from({ length: 8 }, () => bank.signIn({ enroll: true })));
    expect(
      await bank.run(
        "{ users { nodes { profiles(first: 5) { nodes { enrollment { visits } } } } } }",
      ),
    ).toEqual({
      nodes: [{ profiles: { nodes: [{ enrollment: { visits: 8 } }] } }],
    });
  });
});

describe("the policy", () => {
  const UPDATE =
    "mutation ($input: PolicyInput!) { updatePolicy(input: $input) { challengeRate batchRetentionMinutes scoreRetentionDays } }";

  test("a change keeps the rest, and one out of range is refused", async () => {
    const bank = await app.newTenant();
    expect(
      await bank.run(UPDATE, { input: { challengeRate: 0.01, scoreRetentionDays: null } }),
    ).toEqual({
      challengeRate: 0.01,
      batchRetentionMinutes: 60,
      scoreRetentionDays: 30,
    });
    await expect(bank.run(UPDATE, { input: { challengeRate: 5 } })).rejects.toMatchObject({
      field: "challengeRate",
    });
  });

  test("an allowed origin is kept as a browser sends it, and one with a path is refused", async () => {
    const bank = await app.newTenant();
    await bank.updatePolicy({ allowedOrigins: ["HTTPS://Bank.Example:443/"] });
    expect(
      (await bank.run("{ tenant { policy { allowedOrigins } } }")).policy.allowedOrigins,
    ).toEqual(["https://bank.example"]);
    await expect(
      bank.updatePolicy({ allowedOrigins: ["https://bank.example/app"] }),
    ).rejects.toMatchObject({ field: "allowedOrigins.0" });
  });

  test("batches and scores are deleted when their time is up, and vouched samples stay", async () => {
    const bank = await app.newTenant();
    await bank.enroll();
    const phone = await bank.signIn();
    await phone.carry({ person: 1, seconds: 10 });
    const counts = async () => {
      await app.sweep(bank);
      const { batches, streams, risk_scores, vouched_samples } = await bank.tables();
      return [batches, streams, risk_scores, vouched_samples].map((rows) => rows.length);
    };
    expect(await counts()).toEqual([3, 1, 1, 2]);

    app.advance(61 * MINUTE);
    expect(await counts()).toEqual([0, 0, 1, 2]);
    app.advance(30 * 24 * 60 * MINUTE);
    expect(await counts()).toEqual([0, 0, 0, 2]);
  });

  test("a batch whose samples were deleted still cannot count twice", async () => {
    const bank = await app.newTenant();
    await bank.run(UPDATE, { input: { batchRetentionMinutes: 0 } });
    const phone = await bank.signIn({ enroll: true });
    const input = { sequence: 1, motion: { t: [0], ax: [0], ay: [0], az: [9.8] } };
    await phone.submit(input);
    phone.pass(1);
    await app.sweep(bank);

    await phone.submit(input);

    expect(await bank.sql("SELECT sealed_samples FROM batches")).toEqual([
      { sealed_samples: null },
    ]);
    expect(await bank.sql("SELECT FROM vouched_samples")).toHaveLength(1);
  });
});
