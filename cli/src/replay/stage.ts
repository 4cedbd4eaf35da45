import { setTimeout as sleep } from "node:timers/promises";
import type { RecordingInfo } from "@stillme/ml/offline";
import type { Api } from "@stillme/schema";
import type { Stillme } from "@stillme/sdk/node";
import { Visit } from "./visit.js";

export const PHONES_AT_ONCE = { concurrency: 12 };
/** The longest batch that stays within the limit on samples at 500 Hz. */
const ENROLL_BATCH_MS = 20_000;
const TRAINING_POLL_MS = 200;
const STILL_WAITING_MS = 30_000;

/** The server into which recordings are played. */
export interface Stage {
  stillme: Stillme;
  url: string;
  report(message: string): void;
}

/** Enrolls a profile from recordings, in one visit so that no limit on visits cuts it short. */
export async function enrollRecordings(
  { stillme, url }: Stage,
  phone: Api.ProfileInput,
  recordings: RecordingInfo[],
): Promise<void> {
  const visit = await Visit.start(stillme, url, { ...phone, enroll: true });
  for await (const _ of visit.play(recordings, ENROLL_BATCH_MS));
  await stillme.endEnrollment(phone);
  await stillme.endSession(visit.sessionId);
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
