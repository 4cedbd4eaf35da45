import { byteFormat } from "../core/byte-format.js";
import { type Family, type RawScore, slotKey } from "../core/index.js";
import { memoize } from "../core/memoize.js";
import { isMoving } from "../core/motion/window-shape.js";
import { cutWindows, type RawWindow } from "../core/motion/windows.js";
import { lessonFor, packBackground } from "./background.js";
import { DEEP_FAMILY_INPUTS } from "./names.js";
import { predict, type Question } from "./predict.js";
import type { Recipe } from "./recipe.js";
import { type TrainedNetwork, trainNetworks } from "./train.js";

interface Model extends TrainedNetwork {
  family: string;
  slot: string;
}

const modelFormat = byteFormat<Model>("The network", 1);
const openModel = memoize(modelFormat.decode);

/** One binary network per user and slot. A model scores without the shared bytes. */
export function networkFamily(recipe: Recipe): Family<RawWindow> {
  const { name, encoding, prior } = recipe;
  return {
    name,
    inputs: DEEP_FAMILY_INPUTS[name],
    runsIn: "worker",
    fitsSolo: false,

    extract: ({ motion }, tail) => cutWindows(motion, tail, encoding.window),

    async fitShared(cohort) {
      return packBackground(cohort);
    },

    async fit(owners, shared, control) {
      if (!shared) throw new RangeError(`The ${name} family needs other people to learn from`);
      const lessons = owners.map((owner) => lessonFor(owner, shared));
      const networks = await trainNetworks(recipe, lessons, control);
      return networks.map((network, index) =>
        modelFormat.encode({ ...network, family: name, slot: slotKey(owners[index].units[0]) }),
      );
    },

    prior: ({ context }) => (isMoving(context) ? prior.moving : prior.still),

    async score(requests) {
      const questions = new Map<TrainedNetwork, Question[]>();
      const scores = requests.map(({ model: bytes, units }) => {
        const model = openModel(bytes);
        if (model.family !== name) throw new RangeError(`A ${model.family} model is not ${name}'s`);
        const asked = questions.get(model) ?? [];
        questions.set(model, asked);
        const answers: RawScore[] = units.map(() => null);
        for (const [at, unit] of units.entries()) {
          if (slotKey(unit) !== model.slot) continue;
          asked.push({ axes: unit.axes, answer: (logOdds) => answers.splice(at, 1, logOdds) });
        }
        return answers;
      });
      await predict(recipe, questions);
      return scores;
    },
  };
}
