import { byteFormat } from "../core/byte-format.js";
import { type Family, type Owner, slotKey } from "../core/index.js";
import { memoize } from "../core/memoize.js";
import { motionFeatures } from "../core/motion/features.js";
import { isMoving, splitAxes, WINDOW_FRAMES } from "../core/motion/window-shape.js";
import { cutWindows, type RawWindow } from "../core/motion/windows.js";
import type { Runtime } from "./backends/engine.js";
import { othersFor, packBackground } from "./background.js";
import { DEEP_FAMILY_INPUTS } from "./names.js";
import { predict } from "./predict.js";
import type { MotionRecipe } from "./recipe.js";
import { type Lesson, type TrainedNetwork, trainNetworks } from "./train.js";

interface Model extends TrainedNetwork {
  family: string;
  slot: string;
}

const modelFormat = byteFormat<Model>("The network", 1);
const openModel = memoize(modelFormat.decode);

/** One binary network per user and slot. A model scores without the shared bytes. */
export function networkFamily(recipe: MotionRecipe, runtime: Runtime): Family<RawWindow> {
  const { name, encoding, prior } = recipe;
  return {
    name,
    inputs: DEEP_FAMILY_INPUTS[name],
    runsIn: "worker",
    fitsSolo: false,

    extract: ({ motion }, tail) => cutWindows(motion, tail, encoding.window),

    describe({ axes, context }) {
      const starts = splitAxes(axes, encoding.window.length).flatMap((axis) => [
        ...axis.subarray(0, WINDOW_FRAMES),
      ]);
      return { features: motionFeatures(Float32Array.from(starts), context) };
    },

    async fitShared(cohort) {
      return packBackground(cohort.map(({ id, units }) => ({ id, windows: units.map(axesOf) })));
    },

    async fit(owners, shared, control) {
      if (!shared) throw new RangeError(`The ${name} family needs other people to learn from`);
      const lessons = owners.map((owner) => lessonFor(owner, shared));
      const networks = await trainNetworks(recipe, runtime, lessons, control);
      return networks.map((network, index) =>
        modelFormat.encode({ ...network, family: name, slot: slotKey(owners[index].units[0]) }),
      );
    },

    prior: ({ context }) => (isMoving(context) ? prior.moving : prior.still),

    async score(requests) {
      const questions = requests.map(({ model, units }) => {
        const network = openModel(model);
        if (network.family !== name)
          throw new RangeError(`A ${network.family} model is not ${name}'s`);
        return units.map((unit) =>
          slotKey(unit) === network.slot ? { network, windows: [unit.axes] } : null,
        );
      });
      const answers = await predict(recipe, runtime, questions);
      return answers.map((own) => own.map((logOdds) => logOdds?.[0] ?? null));
    },
  };
}

function lessonFor(owner: Owner<RawWindow>, background: Uint8Array): Lesson {
  if (owner.units.length === 0) throw new RangeError("An owner has no units to fit");
  const others = othersFor(owner, background);
  if (others.length === 0) throw new RangeError("An owner has nobody to be told apart from");
  return { own: owner.units.map(axesOf), others };
}

function axesOf({ axes }: RawWindow): Float32Array {
  return axes;
}
