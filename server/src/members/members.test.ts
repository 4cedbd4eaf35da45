import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";
import { TestMember } from "../testing/test-member.js";

const app = useTestApp();
const FORBIDDEN = { code: "FORBIDDEN" };
const LINK_INVALID = { code: "LINK_INVALID" };

test("an invitation works once, for a week, and not once it is revoked", async () => {
  const bank = await app.newTenant();
  const browser = new TestMember(app, bank.id);
  const revoked = await bank.invite("once@example.com", "ANALYST");
  await bank.run('mutation { revokeInvitation(email: "once@example.com") }');
  await expect(browser.accept(revoked)).rejects.toMatchObject(LINK_INVALID);
  const late = await bank.invite("once@example.com", "ANALYST");
  app.advance(7 * 24 * 3_600_000);
  await expect(browser.accept(late)).rejects.toMatchObject(LINK_INVALID);

  const link = await bank.invite("once@example.com", "ANALYST");
  await expect(browser.accept(`${link.slice(0, -4)}AAAA`)).rejects.toMatchObject(LINK_INVALID);
  await browser.accept(link);

  expect(await bank.run("{ members { email role } }")).toEqual([
    { email: "once@example.com", role: "ANALYST" },
  ]);
  await expect(browser.accept(link)).rejects.toMatchObject(LINK_INVALID);
});

test("an invitation to an existing account takes its password, and adds a tenant to it", async () => {
  const [bank, shop] = [await app.newTenant(), await app.newTenant()];
  await bank.newMember("ADMIN", "both@example.com");
  const link = await shop.invite("both@example.com", "ANALYST");
  const browser = new TestMember(app);

  await expect(browser.accept(link, "the shop's own choice")).rejects.toMatchObject({
    code: "PASSWORD_WRONG",
  });
  await browser.accept(link);

  expect((await browser.run("{ account { tenants { id role } } }")).tenants).toEqual([
    { id: bank.id, role: "ADMIN" },
    { id: shop.id, role: "ANALYST" },
  ]);
  await expect(browser.in(shop).run("{ members { id } }")).rejects.toMatchObject(FORBIDDEN);
  expect(await browser.in(bank).run("{ members { role } }")).toEqual([{ role: "ADMIN" }]);
});

test("a member who is removed from their only tenant hears no further event, and has no account", async () => {
  const bank = await app.newTenant();
  const analyst = await bank.newMember("ANALYST", "leaves@example.com");
  const events = analyst.subscribe('subscription { allEvents(after: "0") { type } }');
  await bank.signIn();
  expect(await events.next()).toEqual({ type: "CONSENT_GIVEN" });

  await bank.run('mutation { removeMember(email: "leaves@example.com") { id } }');
  await bank.signIn({ user: "another" });

  await expect(events.next()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  await expect(analyst.signIn("leaves@example.com")).rejects.toMatchObject({
    code: "PASSWORD_WRONG",
  });
});

test("a new key can run an app's sessions, and neither list users nor administer", async () => {
  const bank = await app.newTenant();
  const { secret } = await bank.run('mutation { createSecretKey(name: "app") { secret } }');
  const backend = app.client(secret);

  const { session } = await backend.run(
    'mutation { startSession(input: {user: "ada", device: "d", consent: true}) { session { id } } }',
  );

  expect(await backend.run(`{ session(id: "${session.id}") { id } }`)).toEqual(session);
  for (const operation of [
    "{ users { nodes { id } } }",
    `mutation { markAsFraud(id: "${session.id}") { id } }`,
    'mutation { createSecretKey(name: "more", scopes: ADMIN) { secret } }',
  ])
    await expect(backend.run(operation)).rejects.toMatchObject(FORBIDDEN);
});

test("the audit log has who did what, and no failed action, daily work or user's id", async () => {
  const bank = await app.newTenant();
  const admin = await bank.newMember("ADMIN", "audited@example.com");
  const phone = await bank.signIn({ user: "a-telling-id" });

  await bank.updatePolicy({ challengeRate: 0.1 });
  await expect(bank.updatePolicy({ challengeRate: 7 })).rejects.toThrow();
  await admin.run(`mutation { markAsFraud(id: "${phone.id}") { id } }`);
  await admin.run(
    'mutation { resetProfile(input: {user: "a-telling-id", device: "ada-phone"}) { createdAt } }',
  );

  await admin.run('mutation { saveUser(input: {user: "a-telling-id", age: 12}) { id } }');
  await admin.run('mutation { revokeDevice(id: "ada-phone") { id } }');

  const { nodes } = await admin.run(
    "{ auditLog { nodes { action actorKind actorName details sessionId user { id } device { id } } } }",
  );
  const member = { actorKind: "MEMBER", actorName: "audited@example.com" };
  expect(nodes).toMatchObject([
    { action: "revokeDevice", device: { id: "ada-phone" } },
    { action: "saveUser", user: { id: "a-telling-id" } },
    { action: "resetProfile", ...member, user: { id: "a-telling-id" } },
    { action: "markAsFraud", ...member, sessionId: phone.id },
    { action: "updatePolicy", actorName: "first key", details: '{"input":{"challengeRate":0.1}}' },
    { action: "acceptInvitation", ...member },
    { action: "inviteMember", actorKind: "KEY" },
    { action: "createTenant", actorKind: "OPERATOR" },
  ]);
  expect((await bank.tables()).audit_entries.join()).not.toContain("a-telling-id");
});
