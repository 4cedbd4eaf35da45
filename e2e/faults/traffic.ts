import { setTimeout as sleep } from "node:timers/promises";
import { simulateMotion } from "@stillme/ml/offline";
import { packSamples } from "@stillme/schema";
import { expect, onTestFinished } from "vitest";
import { mayPass } from "../../sdk/dist/core/errors.js";
import { request } from "../../sdk/dist/core/request.js";
import { SUBMIT } from "../../sdk/dist/core/submit.js";

const START = `mutation ($input: StartSessionInput!) {
  startSession(input: $input) { token session { id } }
}`;
const REPORT =
  "mutation ($input: ReportChallengeInput!) { reportChallenge(input: $input) { state } }";
const RETRY_MS = 50;

/** Backends and phones that take the replicas in turn, and try again as the SDK does. */
export class Traffic {
  /** Every session, with the number of its batches that were acknowledged. */
  sessions = [];
  retries = 0;
  #calls = 0;
  #people = 0;
  #takes = 0;
  #running = [];
  #stopping = false;
  #abandoned = false;

  constructor({ apis, secretKey }) {
    this.urls = apis.map(({ url }) => url);
    this.secretKey = secretKey;
    onTestFinished(() => {
      this.#stopping = this.#abandoned = true;
    });
  }

  async signIn(person, enroll = false) {
    const user = `user-${person}`;
    const input = { user, device: user, consent: true, enroll, clock: "SAMPLE" };
    const { token, session } = await this.#call(this.secretKey, START, { input });
    const phone = { id: session.id, token, person, enroll, acknowledged: 0 };
    this.sessions.push(phone);
    return phone;
  }

  /** The third batch completes what a first model needs, and so queues a job. */
  async enrollNext() {
    const phone = await this.signIn(++this.#people, true);
    for (let batch = 0; batch < 3; batch++) await this.walk(phone, 22);
    return phone.person;
  }

  /** Every other batch goes to both replicas at once, as if its first answer had been slow to come. */
  async walk(phone, seconds) {
    const { person, token, acknowledged } = phone;
    const [start, take] = [1000 * seconds * acknowledged, ++this.#takes];
    const motion = simulateMotion({ person, activity: "walking", seconds, start, take });
    const packed = Buffer.from(packSamples({ motion })).toString("base64");
    const input = { sequence: acknowledged + 1, packed };
    const copies = acknowledged % 2 === 0 ? this.urls : [null];
    const answers = await Promise.all(copies.map(() => this.#call(token, SUBMIT, { input })));
    expect(answers.at(-1)).toEqual(answers[0]);
    phone.acknowledged++;
  }

  /** Locks a session and clears it, which makes four events. */
  async challenge({ id: sessionId }) {
    for (const passed of [false, true])
      await this.#call(this.secretKey, REPORT, { input: { sessionId, passed } });
  }

  /** Does it again and again, until `stop`. */
  keep(pauseMs, act) {
    const loop = async () => {
      while (!this.#stopping) await Promise.all([act(), sleep(pauseMs)]);
    };
    this.#running.push(loop());
  }

  stop() {
    this.#stopping = true;
    return Promise.all(this.#running);
  }

  async #call(credential, query, variables) {
    for (let turn = this.#calls++; !this.#abandoned; turn++) {
      try {
        const url = this.urls[turn % this.urls.length];
        return Object.values(await request({ url, credential }, query, variables))[0];
      } catch (error) {
        if (!mayPass(error)) throw error;
        this.retries++;
        await sleep(RETRY_MS);
      }
    }
    return new Promise(() => {});
  }
}
