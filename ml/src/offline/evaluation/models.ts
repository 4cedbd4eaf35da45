import {
  buildSharedSpace,
  cleanEnrollment,
  type EvidenceRequest,
  type FeatureSeparation,
  groupBySlot,
  isEnoughToTrain,
  MAX_COHORT,
  MIN_COHORT,
  type Person,
  slotKey,
  trainModels,
  type Unit,
} from "../../core/index.js";
import type { Fold } from "./folds.js";
import type { EvaluationOptions } from "./options.js";
import type { Subject, SubjectRecording } from "./subjects.js";

export interface SlotModel extends Omit<EvidenceRequest, "units"> {
  fittedTo: Unit[];
  featureSeparation?: FeatureSeparation;
}

/** An owner's models by slot. A slot in which they enrolled too little has none. */
export type OwnerModels = Map<string, SlotModel>;

/** Trains each of the fold's owners, in their order, in the slots that the streams have. */
export async function trainFold(
  fold: Fold,
  streams: readonly Unit[][],
  { family, triTraining, onProgress }: EvaluationOptions,
): Promise<OwnerModels[]> {
  const models = new Map(fold.owners.map(({ id }): [string, OwnerModels] => [id, new Map()]));
  for (const slot of new Set(streams.flat().map(slotKey))) {
    const owners = withEnough(fold.owners, slot, ({ role }) => role === "enroll");
    const without = fold.owners.length - owners.length;
    if (without > 0)
      onProgress?.(`${fold.name}: owners with too little ${slot} to train: ${without}`);
    if (owners.length === 0) continue;
    const cohort = withEnough(fold.background, slot, () => true).slice(0, MAX_COHORT);
    const isSolo = cohort.length < MIN_COHORT;
    if (isSolo && !family.fitsSolo) {
      throw new Error(`the ${family.name} family needs ${MIN_COHORT} background people in ${slot}`);
    }
    const background = isSolo ? "solo" : `background of ${cohort.length}`;
    onProgress?.(`${fold.name}: training ${slot}, ${owners.length} owners, ${background}`);
    const space = isSolo ? null : await buildSharedSpace(family, cohort);
    if (space && triTraining) {
      for (const owner of owners) owner.units = cleanEnrollment(family, owner, space);
    }
    const trained = await trainModels(family, owners, space);
    for (const [index, { bytes, featureSeparation }] of trained.entries()) {
      const { id, units } = owners[index];
      models.get(id)?.set(slot, { model: bytes, space, fittedTo: units, featureSeparation });
    }
  }
  return [...models.values()];
}

/** The people who have enough in a slot to be trained on, as the server requires of everyone. */
function withEnough(
  subjects: Subject[],
  slot: string,
  mayUse: (recording: SubjectRecording) => boolean,
): Person[] {
  return subjects
    .map(({ id, recordings }) => ({
      id,
      units: recordings
        .filter(mayUse)
        .flatMap((recording) => recording.units().filter((unit) => slotKey(unit) === slot)),
    }))
    .filter(({ units }) => isEnoughToTrain(units));
}

/**
 * Runs every stream past every owner's models in one call, so that a family can batch them.
 * Gives `[owner][stream]`, with nothing for units of a slot in which the owner has no model.
 */
export async function judgeStreams<Verdict>(
  owners: readonly OwnerModels[],
  streams: readonly Unit[][],
  judge: (requests: EvidenceRequest[]) => Promise<Verdict[][]>,
): Promise<Verdict[][][]> {
  const verdicts = owners.map(() => streams.map((): Verdict[] => []));
  const bySlot = streams.map((stream) => groupBySlot(stream));
  const jobs = owners.flatMap((models, owner) =>
    [...models].flatMap(([slot, model]) =>
      bySlot.flatMap((stream, index) => {
        const units = stream.get(slot);
        return units ? [{ request: { ...model, units }, into: verdicts[owner][index] }] : [];
      }),
    ),
  );
  for (const [index, answers] of (await judge(jobs.map((job) => job.request))).entries()) {
    for (const answer of answers) jobs[index].into.push(answer);
  }
  return verdicts;
}
