import { URI } from "otpauth";
import { expect, test } from "vitest";
import { createSetupLink } from "../../dist/accounts/links.js";
import { useTestApp } from "../testing/test-app.js";
import { PASSWORD, TestMember, tokenOf } from "../testing/test-member.js";

const app = useTestApp();
const MINUTE = 60_000;
const whoAmI = async (browser) => (await browser.run("{ account { email } }"))?.email ?? null;
const refusal = (promise) =>
  promise.then(
    () => "accepted",
    ({ code }) => code,
  );

async function newMember() {
  const browser = await (await app.newTenant()).newMember("ANALYST");
  return { browser, email: await whoAmI(browser) };
}

test("the first-run link creates one operator, and no link does after that", async () => {
  const [first, second] = [
    await createSetupLink(app.services),
    await createSetupLink(app.services),
  ];
  const browser = new TestMember(app);
  expect(await browser.run("{ needsSetup }")).toBe(true);
  expect(await refusal(browser.setUp("/setup#guess"))).toBe("LINK_INVALID");

  expect(await browser.setUp(first, " Operator@Example.com ")).toEqual({ isOperator: true });

  expect(await whoAmI(browser)).toBe("operator@example.com");
  expect(browser.setCookie).toMatch(/; HttpOnly; SameSite=Strict$/);
  expect(await browser.run("{ needsSetup }")).toBe(false);
  expect(await createSetupLink(app.services)).toBeNull();
  for (const link of [first, second])
    expect(await refusal(new TestMember(app).setUp(link, "x@example.com"))).toBe("LINK_INVALID");

  const ownReset = browser.run('mutation { createResetLink(email: "operator@example.com") }');
  expect(await refusal(ownReset)).toBe("FORBIDDEN");

  const { tenantId } = await browser.run('mutation { createTenant(name: "shop") { tenantId } }');
  expect(await browser.run("{ account { tenants { id role } } }")).toEqual({
    tenants: expect.arrayContaining([{ id: tenantId, role: "ADMIN" }]),
  });
  const log = await browser.in({ id: tenantId }).run("{ auditLog { nodes { action actorName } } }");
  expect(log.nodes).toEqual([{ action: "createTenant", actorName: "operator@example.com" }]);
});

test("neither a password nor a cookie is stored as it is", async () => {
  const { browser } = await newMember();
  const rows = await app.services.dataSource.query(
    "SELECT m::text FROM members m UNION ALL SELECT s::text FROM sign_ins s",
  );
  for (const secret of [PASSWORD, browser.headers.cookie.split("=")[1]]) {
    expect(JSON.stringify(rows)).not.toContain(secret);
    expect(JSON.stringify(rows)).not.toContain(Buffer.from(secret).toString("hex"));
  }
});

test("the cookie does nothing for a page of another origin, even one that the policy allows", async () => {
  const bank = await app.newTenant();
  await bank.updatePolicy({ allowedOrigins: ["https://bank.example"] });
  const admin = await bank.newMember("ADMIN");
  expect(await admin.run("{ tenant { id } }")).toEqual({ id: bank.id });

  admin.headers.origin = "https://bank.example";
  expect(await refusal(admin.run("{ tenant { id } }"))).toBe("ORIGIN_NOT_ALLOWED");
  const events = admin.subscribe("subscription { allEvents { cursor } }");
  expect(await refusal(events.next())).toBe("ORIGIN_NOT_ALLOWED");

  admin.headers.origin = app.url;
  delete admin.parameters["x-stillme-console"];
  expect(await refusal(admin.run("{ tenant { id } }"))).toBe("UNAUTHENTICATED");
});

test("a sign-in ends at sign-out, and after 12 hours", async () => {
  const { browser, email } = await newMember();
  const { cookie } = browser.headers;
  await browser.run("mutation { signOut }");
  browser.headers.cookie = cookie;
  expect(await whoAmI(browser)).toBeNull();

  await browser.signIn(email);
  app.advance(12 * 60 * MINUTE - 1);
  expect(await whoAmI(browser)).toBe(email);
  app.advance(1);
  expect(await refusal(browser.run("{ tenant { id } }"))).toBe("UNAUTHENTICATED");
});

test("after 10 wrong passwords even the right one waits, until 15 minutes have passed", async () => {
  const { email } = await newMember();
  const browser = new TestMember(app);
  for (let attempt = 0; attempt < 10; attempt++)
    expect(await refusal(browser.signIn(email, { password: "wrong" }))).toBe("PASSWORD_WRONG");

  await expect(browser.signIn(email.toUpperCase())).rejects.toMatchObject({
    code: "TOO_MANY_ATTEMPTS",
    retryAfterMs: 15 * MINUTE,
  });
  expect(await refusal(browser.signIn("nobody@example.com"))).toBe("PASSWORD_WRONG");
  app.advance(15 * MINUTE);
  expect(await browser.signIn(email)).toEqual({ email });
});

test("a second factor is asked for once confirmed, takes each code once, and ends at a reset", async () => {
  const { browser, email } = await newMember();
  const { uri } = await browser.run(
    `mutation { addSecondFactor(password: "${PASSWORD}") { uri } }`,
  );
  const codeNow = () => URI.parse(uri).generate({ timestamp: app.now });
  const other = new TestMember(app);
  await other.signIn(email);

  await browser.run(`mutation { confirmSecondFactor(code: "${codeNow()}") }`);

  expect(await refusal(other.signIn(email))).toBe("CODE_REQUIRED");
  expect(await refusal(other.signIn(email, { code: codeNow() }))).toBe("CODE_WRONG");
  app.advance(30_000);
  const code = codeNow().replace(/^\d{3}/, "$& ");
  expect(await other.signIn(email, { code })).toEqual({ email });

  const link = await app.operator.run(`mutation { createResetLink(email: "${email}") }`);
  const reset = `mutation { resetPassword(token: "${tokenOf(link)}", password: "a new long password") { hasSecondFactor } }`;
  expect(await other.run(reset)).toEqual({ hasSecondFactor: false });
  expect(await refusal(other.run(reset))).toBe("LINK_INVALID");
  expect(await whoAmI(browser)).toBeNull();
  expect(await browser.signIn(email, { password: "a new long password" })).toEqual({ email });
});

test("a new password must be long, and ends the member's other sign-ins", async () => {
  const { browser, email } = await newMember();
  const other = new TestMember(app);
  await other.signIn(email);
  const change = (to) =>
    browser.run(`mutation { changePassword(password: "${PASSWORD}", newPassword: "${to}") }`);

  await expect(change("short")).rejects.toMatchObject({ field: "newPassword" });
  await change("another long password");

  expect([await whoAmI(browser), await whoAmI(other)]).toEqual([email, null]);
});
