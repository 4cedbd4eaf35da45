import { CAST, type Character, characterOf, EVERYDAY } from "./cast.js";
import { type DemoStage, DemoVisit, type Plan } from "./demo-visit.js";

const BATCH_MS = 2_500;
const TAKEOVER_SHARE = 0.06;
const STAGED_TAKEOVER_MS = 5_000;
/** They have not enrolled, so the console has someone to show who is learning. */
const NEWCOMERS = [1, 2].map((place) => characterOf(CAST.length + place));

/** The cast's comings and goings, in real time. */
export class Traffic {
  readonly #stage: DemoStage;
  readonly #visits = new Set<DemoVisit>();

  constructor(stage: DemoStage) {
    this.#stage = stage;
  }

  /** Runs until the clock's signal aborts. */
  async run(): Promise<void> {
    await Promise.all([...CAST, ...NEWCOMERS].map((character) => this.#live(character)));
  }

  async stageTakeover(): Promise<string> {
    for (;;) {
      const visit = [...this.#visits].find(
        ({ state, isTakenOver }) => state === "ALLOW" && !isTakenOver,
      );
      visit?.takeOverIn(STAGED_TAKEOVER_MS);
      if (visit) return visit.sessionId;
      await this.#stage.clock.wait(500);
    }
  }

  async #live(character: Character): Promise<never> {
    const { clock, report } = this.#stage;
    const enroll = NEWCOMERS.includes(character);
    // Half of them are there from the start.
    let pauseMs = (character.person % 4 < 2 || enroll ? 1_000 : 60_000) * Math.random();
    for (; ; pauseMs = 120_000 * Math.random()) {
      await clock.wait(pauseMs);
      const takeoverAfterMs = !enroll && Math.random() < TAKEOVER_SHARE ? 20_000 : undefined;
      const plan = {
        ...EVERYDAY,
        seconds: 40 + 60 * Math.random(),
        batchMs: BATCH_MS,
        enroll,
        takeoverAfterMs,
      };
      // Whoever explores the console may revoke a device or erase a user under a visit.
      await this.#visit(character, plan).catch((error: Error) => {
        if (error.name !== "AbortError") report(`${character.user}: ${error.message}`);
      });
    }
  }

  async #visit(character: Character, plan: Plan): Promise<void> {
    const visit = await DemoVisit.start(this.#stage, character, plan);
    this.#visits.add(visit);
    await visit.play().finally(() => this.#visits.delete(visit));
  }
}
