import { createSetupLink } from "../../dist/accounts/links.js";
import { TestClient } from "./test-client.js";

export const PASSWORD = "correct horse battery";

export const tokenOf = (link) => link.split("#")[1];

/** A browser with the console open: it keeps its cookie, and names the tenant that it shows. */
export class TestMember extends TestClient {
  constructor(app, tenantId) {
    super(app.url);
    this.parameters = { "x-stillme-console": "1", "x-stillme-tenant": tenantId ?? "" };
    this.headers = { origin: app.url };
  }

  /** The same browser, showing another tenant. */
  in({ id }) {
    const other = new TestMember(this, id);
    other.headers = this.headers;
    return other;
  }

  signIn(email, { password = PASSWORD, code } = {}) {
    return this.run(
      `mutation ($email: String!, $password: String!, $code: String) {
        signIn(email: $email, password: $password, code: $code) { email } }`,
      { email, password, code },
    );
  }

  accept(link, password = PASSWORD) {
    return this.run(
      `mutation ($token: String!, $password: String!) {
        acceptInvitation(token: $token, password: $password) { email } }`,
      { token: tokenOf(link), password },
    );
  }

  setUp(link, email = "operator@example.com") {
    return this.run(
      `mutation ($token: String!, $email: String!) {
        setUpOperator(token: $token, email: $email, password: "${PASSWORD}") { isOperator } }`,
      { token: tokenOf(link), email },
    );
  }

  static async operator(app) {
    const browser = new TestMember(app);
    await browser.setUp(await createSetupLink(app.services));
    return browser;
  }
}
