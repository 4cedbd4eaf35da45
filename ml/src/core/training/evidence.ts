import type { Signal } from "@stillme/schema";
import type { Evidence } from "../deciding/state.js";
import type { Family, Unit } from "../family.js";
import { clamp } from "../math/statistics.js";
import { memoize } from "../memoize.js";
import { groupBySlot } from "../slots.js";
import { calibratedModelFormat } from "./calibrated-model.js";
import { hasKnownRate } from "./sampling-rates.js";
import { openSharedSpace } from "./shared-space.js";

/** Pass the same arrays on every call: what is decoded from them is kept while they live. */
export interface EvidenceRequest<U extends Unit = Unit> {
  /** Bytes from `trainModels`. */
  model: Uint8Array;
  /** The space that the model was trained in; null for a solo model. */
  space: Uint8Array | null;
  units: U[];
}

/** How much of a unit's ratio counts, since a sitting's units err together, and up to how much. */
const WEIGHING: Record<Signal, { share: number; cap: number }> = {
  // The cap is in nats per second of motion, or per stroke, entry or reading.
  motion: { share: 1, cap: 1.25 },
  touch: { share: 0.4, cap: 1 },
  keys: { share: 1, cap: 3 },
  context: { share: 0.1, cap: 0.25 },
};

const openModel = memoize(calibratedModelFormat.decode);

/** Each unit's log-likelihood ratio taken alone, with no cap. Null abstains. */
export async function scoreUnits<U extends Unit>(
  family: Family<U>,
  requests: EvidenceRequest<U>[],
): Promise<(number | null)[][]> {
  const scores = await family.score(
    requests.map(({ model, space, units }) => ({
      model: openModel(model).fitted,
      shared: space && openSharedSpace(space).shared,
      units,
    })),
  );
  return requests.map(({ model, units }, request) => {
    const { calibration, knownRates } = openModel(model);
    return scores[request].map((score, index) =>
      score === null || !calibration || !hasKnownRate(units[index], knownRates)
        ? null
        : calibration.slope * (score - calibration.neutral),
    );
  });
}

/** What the units add to a session, ready for `step`. Units that abstain are left out. */
export async function weighEvidence<U extends Unit>(
  family: Family<U>,
  requests: EvidenceRequest<U>[],
): Promise<Evidence[][]> {
  const ratios = await scoreUnits(family, requests);
  return requests.map(({ units, space }, request) =>
    units.flatMap((unit, index) => {
      const ratio = ratios[request][index];
      if (ratio === null) return [];
      const tolerance = family.prior?.(unit, !space).tolerance ?? 0;
      return [toEvidence(unit, ratio - clamp(ratio, -tolerance, 0))];
    }),
  );
}

/** Weighs each unit by its slot's model, and says which were used. A slot with none gives nothing. */
export async function weighBySlot<U extends Unit, Model extends Omit<EvidenceRequest, "units">>(
  family: Family<U>,
  units: U[],
  models: ReadonlyMap<string, Model>,
): Promise<{ evidence: Evidence[]; used: Model[] }> {
  const requests = [...groupBySlot(units)].flatMap(([key, units]) => {
    const model = models.get(key);
    return model ? [{ ...model, units }] : [];
  });
  return { evidence: (await weighEvidence(family, requests)).flat(), used: requests };
}

function toEvidence(unit: Unit, ratio: number): Evidence {
  const { signal, context, start, end, amount, novelty = 1 } = unit;
  const { share, cap } = WEIGHING[signal];
  const newShare = signal === "motion" ? (1000 * amount) / (end - start) : 1;
  const logLikelihoodRatio = novelty * clamp(ratio * share * newShare, -cap * amount, cap * amount);
  return { signal, context, start, end, logLikelihoodRatio };
}
