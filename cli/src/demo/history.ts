import { untilTrained } from "../replay/stage.js";
import { CAST, type Character, characterOf, EVERYDAY } from "./cast.js";
import { type DemoStage, DemoVisit } from "./demo-visit.js";

const HOUR_MS = 3_600_000;
export const HISTORY_MS = 26 * HOUR_MS;
const PAST_VISITS = 72;
const TAKEOVER_SHARE = 0.25;
const LENT_SHARE = 0.2;
const ENROLLING = [
  { walks: 64, scrolls: 36 },
  { walks: 28, scrolls: 22 },
];
/** Takeovers older than this have been through review. */
const REVIEWED_AFTER_MS = 8 * HOUR_MS;

const visit = async (...given: Parameters<typeof DemoVisit.start>) => {
  const started = await DemoVisit.start(...given);
  await started.play();
  return started;
};

/** Two visits each, since an EER takes a later one. No worker need be running yet. */
export async function enrollCast(stage: DemoStage): Promise<void> {
  const { stillme } = stage;
  for (const character of CAST) {
    const { user, device, age } = character;
    await stillme.request("mutation ($input: SaveUserInput!) { saveUser(input: $input) { id } }", {
      input: { user, age },
    });
    for (const rhythm of ENROLLING)
      await visit(stage, character, {
        ...rhythm,
        seconds: rhythm.walks + rhythm.scrolls - 5,
        batchMs: 50_000,
        enroll: true,
      });
    await stillme.endEnrollment({ user, device });
  }
}

export async function trainCast(stage: DemoStage): Promise<void> {
  await untilTrained(stage);
  // Opening the app refits a profile to the shared spaces, which came after its first models.
  for (const character of CAST)
    await visit(stage, character, { ...EVERYDAY, seconds: 0, batchMs: 0 });
  await untilTrained(stage);
}

/** Plays visits and takeovers until the clock has caught up. */
export async function playPastDay(stage: DemoStage): Promise<void> {
  const { clock, stillme } = stage;
  for (let left = PAST_VISITS; left > 0; left--) {
    await clock.wait((clock.behindMs / (left + 1)) * (0.1 + 1.8 * Math.random()));
    const takeoverAfterMs = Math.random() < TAKEOVER_SHARE ? 10_000 : undefined;
    // The last visits could not fit in what is left, and would then take real time.
    if (clock.behindMs < 60_000) break;
    const lent = Math.random() < LENT_SHARE;
    // A takeover is worth a closer look, so it gets the finer steps.
    const batchMs = takeoverAfterMs ? 4_000 : 15_000;
    const played = await visit(stage, pick(left), {
      ...EVERYDAY,
      seconds: 25,
      batchMs,
      takeoverAfterMs,
      lent,
    });
    if (
      !lent &&
      played.isTakenOver &&
      played.state === "LOCK" &&
      clock.behindMs > REVIEWED_AFTER_MS
    )
      await stillme.request("mutation ($id: ID!) { markAsFraud(id: $id) { id } }", {
        id: played.sessionId,
      });
  }
  await clock.wait(clock.behindMs);
}

function pick(turn: number): Character {
  return characterOf(1 + (turn % CAST.length));
}
