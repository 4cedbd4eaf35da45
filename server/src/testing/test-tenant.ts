import { vi } from "vitest";
import { TestClient } from "./test-client.js";
import { TestMember } from "./test-member.js";
import { TestPhone } from "./test-phone.js";

const ADA = { user: "ada", device: "ada-phone" };

/** A tenant's backend. Unless told otherwise, its user is Ada, who is simulated person 1. */
export class TestTenant extends TestClient {
  constructor(app, { tenantId, secretKey }) {
    super(app.url, secretKey);
    this.app = app;
    this.id = tenantId;
  }

  async signIn(input = {}) {
    const grant = await this.run(
      "mutation ($input: StartSessionInput!) { startSession(input: $input) { token session { id state } } }",
      { input: { ...ADA, consent: true, ...input } },
    );
    return new TestPhone(this, grant);
  }

  /** One visit with a strong login, a walk unless `act` says otherwise, then the end of the enrollment and its models. */
  async enroll({ person = 1, seconds = 120, act, ...profile } = {}) {
    await this.app.withJobsHeld(async () => {
      const phone = await this.signIn({ ...profile, enroll: true });
      await (act ? act(phone) : phone.carry({ person, seconds, batchSeconds: 60 }));
      await this.endEnrollment(profile);
      await phone.end();
    });
    await this.trained();
  }

  endEnrollment(profile = {}) {
    return this.run(
      "mutation ($input: ProfileInput!) { endEnrollment(input: $input) { endReason } }",
      {
        input: { ...ADA, ...profile },
      },
    );
  }

  invite(email, role) {
    return this.run(`mutation { inviteMember(email: "${email}", role: ${role}) }`);
  }

  async newMember(role, email = `${role}-${this.id}@example.com`) {
    const browser = new TestMember(this.app, this.id);
    await browser.accept(await this.invite(email, role));
    return browser;
  }

  updatePolicy(input) {
    return this.run("mutation ($input: PolicyInput!) { updatePolicy(input: $input) { mode } }", {
      input,
    });
  }

  async weights() {
    const fields = "changeHeld revision features { feature weight proposedWeight measured inUse }";
    const { features, ...rest } = (
      await this.run(`{ user(id: "ada") { featureWeights { ${fields} } } }`)
    ).featureWeights;
    return {
      ...rest,
      ...Object.fromEntries(features.map(({ feature, ...weight }) => [feature, weight])),
    };
  }

  async trained() {
    await vi.waitUntil(async () => !(await this.run("{ tenant { training } }")).training, 90_000);
  }

  profile(fields, profile = {}) {
    return this.run(
      `query ($user: ID!, $device: ID!) { profile(user: $user, device: $device) { ${fields} } }`,
      { ...ADA, ...profile },
    );
  }

  async models(profile) {
    const fields =
      "id family signal context status sharedSpaceId amount comparison { activeEer candidateEer }";
    return (await this.profile(`modelVersions { nodes { ${fields} } }`, profile)).modelVersions
      .nodes;
  }

  async events(type) {
    const fields =
      "cursor type sessionId state previousState monitored ageFlag secretKeyId user { id } device { id }";
    const { nodes } = await this.run(`{ events(first: 200) { nodes { ${fields} } } }`);
    return nodes.filter((event) => !type || event.type === type);
  }

  /** Reads tables as this tenant, for what the API rightly never shows. */
  sql(query, parameters) {
    return this.app.services.database.inTenant(this.id, (tx) => tx.query(query, parameters));
  }

  async tables() {
    const names = await this.sql(
      "SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id' ORDER BY 1",
    );
    const tables = {};
    for (const { table_name: name } of names) {
      tables[name] = (await this.sql(`SELECT t::text FROM ${name} t ORDER BY 1`)).map(({ t }) => t);
    }
    return tables;
  }
}
