import { type Api, spanOfSamples } from "@stillme/schema";
import { SampleSender } from "@stillme/sdk/node";
import type { Stage } from "../replay/stage.js";
import { type Character, perform, type Rhythm, stranger } from "./cast.js";
import type { DemoClock } from "./clock.js";

export interface DemoStage extends Stage {
  clock: DemoClock;
}

export interface Plan extends Rhythm {
  seconds: number;
  batchMs: number;
  enroll?: boolean;
  takeoverAfterMs?: number;
  /** The other person is a friend, who hands the phone back when it asks for the password. */
  lent?: boolean;
}

const ACTIONS = ["payment", "add payee", "show card"];
const ACTION_EVERY_MS = 25_000;
/** How long a thief goes on, locked or not. */
const THEFT_MS = 30_000;

let lastReference = 1_000;

/** One session of a simulated person, with what their app's backend would do around it. */
export class DemoVisit {
  state: Api.SessionState;
  #elapsedMs = 0;
  #endMs: number;
  #takeoverAtMs = Number.POSITIVE_INFINITY;

  private constructor(
    private readonly stage: DemoStage,
    private readonly owner: Character,
    private readonly plan: Plan,
    private readonly grant: { token: string; session: { id: string; state: Api.SessionState } },
  ) {
    this.state = grant.session.state;
    this.#endMs = 1000 * plan.seconds;
    if (plan.takeoverAfterMs !== undefined) this.takeOverIn(plan.takeoverAfterMs);
  }

  static async start(stage: DemoStage, owner: Character, plan: Plan): Promise<DemoVisit> {
    const { user, device, deviceName } = owner;
    const login = { user, device, deviceName, consent: true, enroll: plan.enroll };
    return new DemoVisit(stage, owner, plan, await stage.stillme.startSession(login));
  }

  get sessionId(): string {
    return this.grant.session.id;
  }

  get isTakenOver(): boolean {
    return Number.isFinite(this.#takeoverAtMs);
  }

  takeOverIn(ms: number): void {
    this.#takeoverAtMs = this.#elapsedMs + ms;
    this.#endMs = this.#takeoverAtMs + THEFT_MS;
  }

  async play(): Promise<void> {
    const { stage, sessionId } = this;
    const { stillme, url, clock } = stage;
    const { plan } = this;
    const phone = new SampleSender({ url, token: this.grant.token });
    let batches = perform(this.owner, plan, 0);
    let stolen = false;
    while (this.#elapsedMs < this.#endMs) {
      if (!stolen && this.#elapsedMs >= this.#takeoverAtMs) {
        stolen = true;
        batches = perform(stranger(), plan, this.#elapsedMs);
      }
      // The owner knows the password, and a thief does not try.
      if ((!stolen || plan.lent) && (this.state === "CHALLENGE" || this.state === "LOCK")) {
        await stillme.reportChallenge({ sessionId, passed: true });
        if (stolen) break;
      }
      const batch = batches.next().value;
      const batchMs = Math.ceil((spanOfSamples(batch)?.end ?? 0) + 1) - this.#elapsedMs;
      this.#elapsedMs += batchMs;
      await clock.wait(batchMs);
      this.state = (await phone.send(batch)).state;
      if (Math.random() < batchMs / ACTION_EVERY_MS) {
        const action = ACTIONS[lastReference % ACTIONS.length] ?? "";
        await stillme.assess({ sessionId, action, reference: `tx-${++lastReference}` });
      }
    }
    await stillme.endSession(sessionId);
  }
}
