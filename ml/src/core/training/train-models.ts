import type { Family, FitControl, Owner, Person, Unit } from "../family.js";
import { calibratedModelFormat } from "./calibrated-model.js";
import { calibrate, type HeldOutScores } from "./calibration.js";
import { knownRatesOf } from "./sampling-rates.js";
import { type FeatureSeparation, isScored, measureSeparation } from "./separation.js";
import { openSharedSpace, probesOf } from "./shared-space.js";
import { planTurns } from "./turns.js";

export interface TrainedModel {
  bytes: Uint8Array;
  /** How well each group of features tells the owner from the cohort. A solo model has none. */
  featureSeparation?: FeatureSeparation;
}

/** Fits and calibrates one model per owner, all in one slot. With no space they are solo models. */
export async function trainModels<U extends Unit>(
  family: Family<U>,
  owners: Owner<U>[],
  space: Uint8Array | null,
  control?: FitControl,
): Promise<TrainedModel[]> {
  const shared = space && openSharedSpace(space).shared;
  const probes = space ? (probesOf(space) as Person<U>[]) : [];
  const plans = owners.map((owner) => planTurns(owner, probes));
  // One call, so that a family can train everything as one batch.
  const everyFit = [...owners, ...plans.flat().map((turn) => turn.owner)];
  const fitted = await family.fit(everyFit, shared, control);

  const trained: TrainedModel[] = [];
  let nextFit = owners.length;
  for (const [index, turns] of plans.entries()) {
    control?.signal?.throwIfAborted();
    const scores: HeldOutScores = { genuine: [], impostor: [] };
    for (const turn of turns) {
      const model = fitted[nextFit++];
      const [genuine, impostor] = await family.score([
        { model, shared, units: turn.genuine },
        { model, shared, units: turn.impostor },
      ]);
      scores.genuine.push(...genuine.filter(isScored));
      scores.impostor.push(...impostor.filter(isScored));
    }
    const { units } = owners[index];
    const calibration = calibrate(scores, units, family.prior?.(units[0], !space));
    const bytes = calibratedModelFormat.encode({
      fitted: fitted[index],
      calibration,
      knownRates: knownRatesOf(units),
    });
    const model: TrainedModel = { bytes };
    const trials = { turns, overall: scores };
    if (shared) model.featureSeparation = measureSeparation(family, shared, units[0], trials);
    trained.push(model);
  }
  return trained;
}
