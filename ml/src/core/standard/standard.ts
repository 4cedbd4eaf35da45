import { byteFormat } from "../byte-format.js";
import type { Family, RawScore, ScoreRequest } from "../family.js";
import { memoize } from "../memoize.js";
import { slotKey } from "../slots.js";
import { fitKernelModel, type KernelModel, kernelScorer } from "./kernel-model.js";
import { fitSoloModel, type SoloModel, soloScorer } from "./solo-model.js";
import { fitSpace, openSpace } from "./space.js";
import { tuningFor } from "./tuning.js";
import { extractUnits, type StandardUnit } from "./units.js";

const modelFormat = byteFormat<{ slot: string; model: KernelModel | SoloModel }>(
  "The standard model",
  1,
);

/** Fixed features, a whitened space per tenant, and a linear solve per user. */
export const standard: Family<StandardUnit> = {
  name: "standard",
  inputs: ["motion"],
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
      const model = shared ? fitKernelModel(owner, openSpace(shared)) : fitSoloModel(owner.units);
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
};

const openModel = memoize((bytes: Uint8Array) => {
  const { slot, model } = modelFormat.decode(bytes);
  if (model.kind === "solo") return { slot, score: soloScorer(model) };
  const scoreInSpace = kernelScorer(model);
  const score = (unit: StandardUnit, shared: Uint8Array | null) => {
    if (!shared) throw new RangeError("The model needs the space that it was fitted in");
    return scoreInSpace(unit, openSpace(shared));
  };
  return { slot, score };
});

function scoreRequest({ model, shared, units }: ScoreRequest<StandardUnit>): RawScore[] {
  const { slot, score } = openModel(model);
  return units.map((unit) => (slotKey(unit) === slot ? score(unit, shared) : null));
}
