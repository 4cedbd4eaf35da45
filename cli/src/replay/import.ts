import { basename, resolve } from "node:path";
import { openDataSet, type RecordingInfo } from "@stillme/ml/offline";
import type { Api } from "@stillme/schema";
import pMap from "p-map";
import { enrollRecordings, PHONES_AT_ONCE, type Stage, untilTrained } from "./stage.js";

export interface ImportResult {
  imported: number;
  skipped: number;
  detectorEer: number | null;
  minorsNeeded: number;
  adultsNeeded: number;
}

/** Enrolls each person as a user, from all their recordings. Running it again adds only who is new. */
export async function importDataSet(
  stage: Stage,
  dir: string,
  prefix = `import-${basename(resolve(dir))}-`,
): Promise<ImportResult> {
  const { people } = await openDataSet(dir);
  stage.report(`Importing ${people.length} people`);
  const added = await pMap(
    people,
    ({ id, recordings }) => importPerson(stage, prefix + id, recordings),
    PHONES_AT_ONCE,
  );
  stage.report("Waiting for the models");
  await untilTrained(stage);
  const { minorDetection } = await stage.stillme.request<Api.Query>(
    "{ minorDetection { minorsNeeded adultsNeeded detector { eer } } }",
  );
  const { detector, minorsNeeded, adultsNeeded } = minorDetection;
  const imported = added.filter(Boolean).length;
  return {
    imported,
    skipped: people.length - imported,
    detectorEer: detector?.eer ?? null,
    minorsNeeded,
    adultsNeeded,
  };
}

async function importPerson(
  stage: Stage,
  user: string,
  recordings: RecordingInfo[],
): Promise<boolean> {
  const { stillme } = stage;
  const phone = { user, device: `${user}-phone` };
  const { profile } = await stillme.request<Api.Query>(
    "query ($user: ID!, $device: ID!) { profile(user: $user, device: $device) { enrollment { endReason } } }",
    phone,
  );
  if (profile?.enrollment?.endReason === "BACKEND") return false;
  // An import that was cut off left half of this person, which would now count twice.
  if (profile)
    await stillme.request(
      "mutation ($phone: ProfileInput!) { resetProfile(input: $phone) { training } }",
      { phone },
    );

  await enrollRecordings(stage, phone, recordings);
  return true;
}
