import { createHash } from "node:crypto";
import {
  cleanEnrollment,
  compareRecipes,
  type Family,
  measureUserErrors,
  type Owner,
  parseSlotKey,
  type Slot,
  slotKey,
  standard,
  type TrainedModel,
  totalAmount,
  trainModels,
  type Unit,
} from "@stillme/ml/core";
import type { ModelVersionRow } from "../models/model.entity.js";
import { byVisit, type ExtractedBatch, extractAll, unitsToFit } from "./profile-units.js";
import { chooseBatchesToDrop } from "./trim-profile.js";
import type { VouchedBatch } from "./vouched-batches.js";

export interface ProfileTask {
  userId: string;
  batches: VouchedBatch[];
  /** The tenant's current space of each slot. */
  currentSpaces: (Slot & { id: string })[];
  /** Those, and the ones that the profile's active versions were fitted in, by id. */
  spaces: Map<string, Uint8Array>;
  activeVersions: Pick<
    ModelVersionRow,
    "signal" | "context" | "sharedSpaceId" | "trainedThrough"
  >[];
  /** The inputs of the versions that exist, which need no second training. */
  knownDigests: string[];
  featureWeights: Record<string, number>;
  triTraining: boolean;
}

/** A profile's batches as they came, and with only the units that its models are fitted to. */
export interface ProfileBatches {
  all: ExtractedBatch[];
  kept: ExtractedBatch[];
}

/** A version that is to be fitted. */
export interface Candidate {
  owner: Owner;
  space: Uint8Array | null;
  record: Pick<
    ModelVersionRow,
    "family" | "signal" | "context" | "sharedSpaceId" | "amount" | "inputsDigest" | "trainedThrough"
  >;
}

export type FittedVersion = Candidate["record"] &
  Partial<Pick<ModelVersionRow, "errors" | "whyUnmeasured" | "comparison">> & {
    outcome: TrainedModel | { error: string };
  };

/** Trims the profile, and fits and judges the `standard` models whose inputs have changed. */
export async function fitProfile(task: ProfileTask) {
  let all = extractAll(standard, task.batches);
  const dropped = chooseBatchesToDrop(all);
  if (dropped.size > 0)
    all = extractAll(
      standard,
      task.batches.filter(({ id }) => !dropped.has(id)),
    );

  const batches = { all, kept: cleanIfAsked(standard, task, all) };

  const versions: FittedVersion[] = [];
  for (const candidate of findCandidates(standard, task, batches.kept)) {
    const fitted = await fitAndJudge(task, batches, candidate).catch((error: Error) => ({
      outcome: { error: error.message },
    }));
    versions.push({ ...candidate.record, ...fitted });
  }
  return { versions, droppedIds: [...dropped] };
}

/** The batches without the units that tri-training takes for someone else's. The samples stay. */
export function cleanIfAsked(family: Family, task: ProfileTask, batches: ExtractedBatch[]) {
  if (!task.triTraining) return batches;
  // What was learned at a passed challenge is the owner's, however unlike them it looks.
  const enrolled = batches.filter(({ learned }) => !learned);
  const foreign = new Set(
    [...unitsToFit(enrolled)].flatMap(([key, units]) => {
      const space = spaceOf(task, task.currentSpaces.find((each) => slotKey(each) === key)?.id);
      const kept = new Set(
        space ? cleanEnrollment(family, { id: task.userId, units }, space) : units,
      );
      return units.filter((unit) => !kept.has(unit));
    }),
  );
  return batches.map((batch) => ({
    ...batch,
    units: batch.units.filter((unit) => !foreign.has(unit)),
  }));
}

export function findCandidates(
  family: Family,
  task: ProfileTask,
  batches: ExtractedBatch[],
): Candidate[] {
  const trainedThrough =
    batches
      .map(({ id }) => id)
      .sort()
      .at(-1) ?? "";
  return [...unitsToFit(batches)].flatMap(([key, units]) => {
    const slot = parseSlotKey(key);
    const featureWeights = slot.signal === "context" ? task.featureWeights : undefined;
    const spaceIds = task.currentSpaces
      .filter((space) => slotKey(space) === key)
      .map(({ id }) => id);
    return [...(family.fitsSolo ? [null] : []), ...spaceIds].flatMap((sharedSpaceId) => {
      const inputsDigest = createHash("sha256")
        .update(JSON.stringify([family.name, key, sharedSpaceId, featureWeights]))
        .update(Float64Array.from(units, ({ start }) => start))
        .digest("base64url");
      if (task.knownDigests.includes(inputsDigest)) return [];
      const record = {
        ...slot,
        family: family.name,
        sharedSpaceId,
        amount: totalAmount(units),
        inputsDigest,
        trainedThrough,
      };
      return [
        {
          owner: { id: task.userId, units, featureWeights },
          space: spaceOf(task, sharedSpaceId),
          record,
        },
      ];
    });
  });
}

async function fitAndJudge(task: ProfileTask, batches: ProfileBatches, candidate: Candidate) {
  const family: Family = standard;
  const [model] = await trainModels(family, [candidate.owner], candidate.space);
  return { outcome: model as TrainedModel, ...(await judge(family, task, batches, candidate)) };
}

/** A version's errors on its owner's later visits, and how it compares with the active one. */
export async function judge(
  family: Family,
  task: ProfileTask,
  { all, kept }: ProfileBatches,
  candidate: Candidate,
) {
  const { owner, space, record } = candidate;
  // Cleaning also drops the owner's hardest units, and a test without those would flatter.
  const uncleaned = unitsToFit(all).get(slotKey(record)) ?? [];
  const errors = space
    ? await measureUserErrors(family, owner, byVisit(all, uncleaned), space)
    : "TOO_FEW_PEOPLE";
  return {
    comparison: await compareWithActive(family, task, kept, candidate),
    ...(typeof errors === "string" ? { whyUnmeasured: errors } : { errors }),
  };
}

async function compareWithActive(
  family: Family,
  task: ProfileTask,
  batches: ExtractedBatch[],
  { owner, space, record }: Candidate,
) {
  const inSlot = (slot: Slot) => slotKey(slot) === slotKey(record);
  const active = task.activeVersions.find(
    (version) => inSlot(version) && !version.sharedSpaceId === !space,
  );
  const strangersFrom = spaceOf(task, task.currentSpaces.find(inSlot)?.id);
  if (!active || !strangersFrom) return null;
  const earlier = batches.filter(({ id }) => id <= active.trainedThrough);
  const units: Unit[] = unitsToFit(earlier).get(slotKey(record)) ?? [];
  const recipes = {
    active: { units, space: spaceOf(task, active.sharedSpaceId) },
    candidate: { units: owner.units, space },
  };
  return compareRecipes(family, owner.id, recipes, strangersFrom);
}

function spaceOf({ spaces }: ProfileTask, id?: string | null): Uint8Array | null {
  return (id && spaces.get(id)) || null;
}
