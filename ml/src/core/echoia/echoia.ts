import { type Samples, SIGNALS } from "@stillme/schema";
import { byteFormat } from "../byte-format.js";
import type { Family, Person, ScorePrior } from "../family.js";
import { leftOutFor } from "../left-out.js";
import { pickEvenly } from "../math/sampling.js";
import { memoize } from "../memoize.js";
import { slotKey } from "../slots.js";
import { standard } from "../standard/standard.js";
import type { StandardUnit } from "../standard/units.js";
import { FEATURES, FEATURES_OF, type Feature } from "../weights/features.js";
import { fitSvmModel, type SvmModel, svmScorer } from "./model.js";

const BACKGROUND_UNITS = 800;
const PRIOR: ScorePrior = {
  offset: 0,
  ownerWeight: 0.3,
  strangerWeight: 0.7,
  allowance: 0.1,
  slope: 2,
  tolerance: 0.25,
};

/** The schemes that the paper compares with, as the nearest sets of its twelve features. */
const FIXED_SETS: Record<string, readonly Feature[]> = {
  Shi: ["gps", "wifi"],
  "Multi-Sensor": FEATURES,
  Gait: ["accelerometer"],
  SilentSense: ["touch", "accelerometer", "gyroscope"],
};

const modelFormat = byteFormat<{ slot: string; model: SvmModel }>("The echoia model", 1);
const backgroundFormat = byteFormat<Person<StandardUnit>[]>("The echoia background", 1);
const openBackground = memoize(backgroundFormat.decode);
const openModel = memoize((bytes: Uint8Array) => {
  const { slot, model } = modelFormat.decode(bytes);
  return { slot, score: svmScorer(model) };
});

/** An SVM for each user and slot, on `standard`'s features. It scores without the shared bytes. */
export const echoia: Family<StandardUnit> = {
  ...svmFamily(),
  subsets: () =>
    new Map([
      ["personal features", svmFamily()],
      ...Object.entries(FIXED_SETS).map(([name, features]) => [name, svmFamily(features)] as const),
    ]),
};

function svmFamily(fixed?: readonly Feature[]): Family<StandardUnit> {
  return {
    name: "echoia",
    inputs: SIGNALS.filter((signal) =>
      FEATURES_OF[signal].some((each) => fixed?.includes(each) ?? true),
    ),
    runsIn: "worker",
    fitsSolo: false,

    extract: (samples, tail) =>
      standard.extract(
        fixed?.includes("gyroscope") === false ? withoutGyroscope(samples) : samples,
        tail,
      ),

    async fitShared(cohort) {
      const each = Math.ceil(BACKGROUND_UNITS / cohort.length);
      const withoutSamples = ({ axes: _, ...unit }: StandardUnit) => unit;
      return backgroundFormat.encode(
        cohort.map(({ id, units }) => ({ id, units: pickEvenly(units, each).map(withoutSamples) })),
      );
    },

    async fit(owners, shared, control) {
      if (!shared) throw new RangeError("The echoia family needs other people to learn from");
      return owners.map((owner, index) => {
        control?.signal?.throwIfAborted();
        if (owner.units.length === 0) throw new RangeError("An owner has no units to fit");
        const leftOut = leftOutFor(owner);
        const others = openBackground(shared).flatMap(({ id, units }) =>
          leftOut.has(id) ? [] : units,
        );
        if (others.length === 0) throw new RangeError("An owner has nobody to be told apart from");
        const model = fitSvmModel(owner, others, fixed);
        control?.onProgress?.((index + 1) / owners.length);
        return modelFormat.encode({ slot: slotKey(owner.units[0]), model });
      });
    },

    prior: () => PRIOR,

    async score(requests) {
      return requests.map(({ model, units }) => {
        const { slot, score } = openModel(model);
        return units.map((unit) => (slotKey(unit) === slot ? score(unit) : null));
      });
    },
  };
}

function withoutGyroscope(samples: Samples): Samples {
  if (!samples.motion) return samples;
  const { t, ax, ay, az } = samples.motion;
  return { ...samples, motion: { t, ax, ay, az } };
}
