import {
  simulateContext,
  simulateMotion,
  simulateTouch,
  simulateTyping,
} from "@stillme/ml/offline";
import { cutIntoBatches, packSamples, shiftSamples, spanOfSamples } from "@stillme/schema";
import { beforeEach } from "vitest";
import { TestClient } from "./test-client.js";

export const SUBMIT = `mutation ($input: SubmitSamplesInput!) {
  submitSamples(input: $input) { state verifiedUntil }
}`;

const RENEW_AFTER_MS = 10 * 60_000;

let lastTake = 0;
// So that a test gets the same motion alone as among the others.
beforeEach(() => {
  lastTake = 0;
});

/** Simulated motion that no earlier call has given. */
export function freshMotion(options) {
  return simulateMotion({ activity: "walking", take: ++lastTake, ...options });
}

export function packed(samples) {
  return Buffer.from(packSamples(samples)).toString("base64");
}

export function asColumns(table) {
  return Object.fromEntries(Object.entries(table).map(([name, values]) => [name, [...values]]));
}

/** One session, with the phone's side of it and what its backend sees of it. */
export class TestPhone extends TestClient {
  sequence = 0;
  sampleTime = 0;

  constructor(tenant, { token, session }) {
    super(tenant.url, token);
    this.tenant = tenant;
    this.id = session.id;
    this.renewAt = tenant.app.now + RENEW_AFTER_MS;
    this.stateAtStart = session.state;
  }

  submit(input) {
    return this.run(SUBMIT, { input: { sequence: ++this.sequence, ...input } });
  }

  /** Sends samples as the server's clock runs along, and gives each batch's state. */
  async play(samples, batchSeconds = 10) {
    const states = [];
    const { start } = spanOfSamples(samples);
    const origin = this.sampleTime;
    for (const batch of cutIntoBatches(
      shiftSamples(samples, origin - start),
      batchSeconds * 1000,
    )) {
      const end = Math.ceil((spanOfSamples(batch).end + 1) / 1000) * 1000;
      this.pass((end - this.sampleTime) / 1000);
      if (this.tenant.app.now > this.renewAt) await this.renewToken();
      states.push((await this.submit({ packed: packed(batch) })).state);
    }
    return states;
  }

  carry({ batchSeconds, ...options }) {
    return this.play({ motion: freshMotion(options) }, batchSeconds);
  }

  swipe(options) {
    return this.play({ touch: simulateTouch({ take: ++lastTake, ...options }) }, 30);
  }

  type(options) {
    return this.play(
      { keys: simulateTyping({ text: "password", take: ++lastTake, ...options }) },
      30,
    );
  }

  sense(options) {
    return this.play({ context: simulateContext({ take: ++lastTake, ...options }) }, 600);
  }

  /** Lets time pass on the server's clock and the phone's. */
  pass(seconds) {
    this.tenant.app.advance(seconds * 1000);
    this.sampleTime += seconds * 1000;
  }

  session(fields = "state risk reasons verifiedUntil enrolling endedAt endReason") {
    return this.tenant.run(`query ($id: ID!) { session(id: $id) { ${fields} } }`, { id: this.id });
  }

  async scores() {
    const fields = "risk state parts { signal evidence } reasons modelVersionIds";
    return (
      await this.session(`riskScores(first: 200) { nodes { ${fields} } }`)
    ).riskScores.nodes.reverse();
  }

  reportChallenge(passed, method) {
    return this.tenant.run(
      "mutation ($input: ReportChallengeInput!) { reportChallenge(input: $input) { state risk verifiedUntil } }",
      { input: { sessionId: this.id, passed, method } },
    );
  }

  async renewToken() {
    const query = "mutation ($id: ID!) { renewSessionToken(id: $id) { token } }";
    this.renewAt = this.tenant.app.now + RENEW_AFTER_MS;
    this.credential = (await this.tenant.run(query, { id: this.id })).token;
  }

  assess(input = {}) {
    const fields = "decision recordedDecision state verified";
    return this.tenant.run(
      `mutation ($input: AssessInput!) { assess(input: $input) { ${fields} } }`,
      {
        input: { sessionId: this.id, action: "payment", ...input },
      },
    );
  }

  end() {
    return this.tenant.run("mutation ($id: ID!) { endSession(id: $id) { state endReason } }", {
      id: this.id,
    });
  }
}
