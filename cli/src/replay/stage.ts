import { setTimeout as sleep } from "node:timers/promises";
import type { RecordingInfo } from "@stillme/ml/offline";
import type { Api } from "@stillme/schema";
import type { Stillme } from "@stillme/sdk/node";
import { type Part, Visit } from "./visit.js";

export const PHONES_AT_ONCE = { concurrency: 12 };
/** The longest batch that stays within the limit on samples at 500 Hz. */
const ENROLL_BATCH_MS = 20_000;
const EARLIER_SHARE = 0.75;
const TRAINING_POLL_MS = 200;
const STILL_WAITING_MS = 30_000;

/** The server into which recordings are played. */
export interface Stage {
  stillme: Stillme;
  url: string;
  report(message: string): void;
}

/**
 * Enrolls a profile from a person's recordings, with their age. The last quarter comes as a second
 * visit, on which the server measures their EER. More visits could end the enrollment early.
 */
export async function enrollRecordings(
  { stillme, url }: Stage,
  phone: Api.ProfileInput,
  recordings: RecordingInfo[],
): Promise<void> {
  const age = recordings.find((recording) => recording.age != null)?.age;
  const known = typeof age === "string" ? { ageGroup: age.toUpperCase() } : { age };
  await stillme.request("mutation ($input: SaveUserInput!) { saveUser(input: $input) { id } }", {
    input: { user: phone.user, ...known },
  });
  const cut = Math.floor(EARLIER_SHARE * recordings.length);
  const visits: [RecordingInfo[], Part?][] =
    cut > 0
      ? [[recordings.slice(0, cut)], [recordings.slice(cut)]]
      : [
          [recordings, [0, EARLIER_SHARE]],
          [recordings, [EARLIER_SHARE, 1]],
        ];
  for (const [place, [played, part]] of visits.entries()) {
    const visit = await Visit.start(stillme, url, { ...phone, enroll: true });
    for await (const _ of visit.play(played, ENROLL_BATCH_MS, part));
    if (place === visits.length - 1) await stillme.endEnrollment(phone);
    await stillme.endSession(visit.sessionId);
  }
}

export async function untilTrained({ stillme, report }: Stage): Promise<void> {
  for (
    let polls = 1;
    (await stillme.request<Api.Query>("{ tenant { training } }")).tenant.training;
    polls++
  ) {
    if ((polls * TRAINING_POLL_MS) % STILL_WAITING_MS === 0)
      report("Still training. If this goes on, check that a worker is running.");
    await sleep(TRAINING_POLL_MS);
  }
}
