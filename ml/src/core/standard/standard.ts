import { SIGNALS } from "@stillme/schema";
import { byteFormat } from "../byte-format.js";
import type { Family, Owner, RawScore, ScoreRequest } from "../family.js";
import { memoize } from "../memoize.js";
import { slotKey } from "../slots.js";
import { fitSpace } from "./fit-space.js";
import { scoreByGroup } from "./group-scores.js";
import { fitKernelModel, type KernelModel, kernelScorer } from "./kernel-model.js";
import { fitSoloColumnModel, type SoloColumnModel, soloColumnScorer } from "./solo-column-model.js";
import { fitSoloModel, type SoloModel, soloScorer } from "./solo-model.js";
import { tuningFor } from "./tuning.js";
import { extractUnits, type StandardUnit } from "./units.js";

type Model = KernelModel | SoloModel | SoloColumnModel;
type Scorer = (unit: StandardUnit, shared: Uint8Array | null) => RawScore;

const modelFormat = byteFormat<{ slot: string; model: Model }>("The standard model", 3);

/** Fixed features, a whitened space per tenant, and a linear solve per user. */
export const standard: Family<StandardUnit> = {
  name: "standard",
  inputs: SIGNALS,
  runsIn: "api",
  fitsSolo: true,

  extract: extractUnits,

  async fitShared(cohort, control) {
    return fitSpace(cohort, control);
  },

  async fit(owners, shared, control) {
    return owners.map((owner, index) => {
      control?.signal?.throwIfAborted();
      if (owner.units.length === 0) throw new RangeError("An owner has no units to fit");
      const model = fitModel(owner, shared);
      control?.onProgress?.((index + 1) / owners.length);
      return modelFormat.encode({ slot: slotKey(owner.units[0]), model });
    });
  },

  prior(slot, solo) {
    return solo ? tuningFor(slot).soloPrior : tuningFor(slot).prior;
  },

  async score(requests) {
    return requests.map(scoreRequest);
  },

  scoreByGroup,
};

function fitModel(owner: Owner<StandardUnit>, shared: Uint8Array | null): Model {
  if (shared) return fitKernelModel(owner, shared);
  return owner.units[0].signal === "motion" ? fitSoloModel(owner.units) : fitSoloColumnModel(owner);
}

function scorerOf(model: Model): Scorer {
  if (model.kind === "kernel") return kernelScorer(model);
  return model.kind === "solo" ? soloScorer(model) : soloColumnScorer(model);
}

const openModel = memoize((bytes: Uint8Array) => {
  const { slot, model } = modelFormat.decode(bytes);
  return { slot, score: scorerOf(model) };
});

function scoreRequest({ model, shared, units }: ScoreRequest<StandardUnit>): RawScore[] {
  const { slot, score } = openModel(model);
  return units.map((unit) => (slotKey(unit) === slot ? score(unit, shared) : null));
}
