import { byteFormat } from "../core/byte-format.js";
import { type Family, type Owner, type ScorePrior, slotKey } from "../core/index.js";
import { mean } from "../core/math/statistics.js";
import { SENSORS, type Sensor } from "../core/mcbg/sensors.js";
import { BLOCKS, extractGraphs, type GraphUnit } from "../core/mcbg/units.js";
import { memoize } from "../core/memoize.js";
import type { Runtime } from "./backends/engine.js";
import { othersFor, packBackground } from "./background.js";
import { DEEP_FAMILY_INPUTS } from "./names.js";
import { dense } from "./network/dense.js";
import { Network } from "./network/network.js";
import { dropout, flatten, relu } from "./network/weightless.js";
import { predict } from "./predict.js";
import type { Recipe } from "./recipe.js";
import { GRAPH_BITS } from "./signals/graph-bits.js";
import { type TrainedNetwork, trainNetworks } from "./train.js";

/** Its first layer is a convolution whose filters are as wide as the graph, and a block high. */
export const MCBG: Recipe = {
  encoding: GRAPH_BITS,
  network: new Network({ height: BLOCKS, width: 1, channels: GRAPH_BITS.channels }, [
    ...[dense(32), relu, flatten, dropout(0.25)],
    ...[dense(64), relu, dense(1)],
  ]),
  budget: { steps: 150, windowsPerStep: 32, learningRate: 0.003 },
  ownerShare: 1 / 2,
  bytesPerWindow: 200_000,
};

const PRIOR: ScorePrior = {
  offset: 0,
  ownerWeight: 0.25,
  strangerWeight: 0.75,
  allowance: 0,
  slope: 0.2,
};
/** With fewer units of the owner's in a state, it gets no network. */
const FEWEST_UNITS = 5;
/** Whether the person moves. Backgrounds and networks are kept in this order. */
const STATES = [false, true];

interface Model {
  slot: string;
  networks: (TrainedNetwork | null)[];
}

const modelFormat = byteFormat<Model>("The mcbg model", 1);
const backgroundsFormat = byteFormat<Uint8Array[]>("The mcbg background", 1);
const openModel = memoize(modelFormat.decode);
const openBackgrounds = memoize(backgroundsFormat.decode);

/** For each user and slot, a network for stationary use and one for use on the move. */
export function mcbgFamily(
  recipe: Recipe,
  runtime: Runtime,
  sensors: readonly Sensor[] = SENSORS,
): Family<GraphUnit> {
  return {
    name: "mcbg",
    inputs: DEEP_FAMILY_INPUTS.mcbg,
    runsIn: "worker",
    fitsSolo: false,

    extract: (samples, tail) => extractGraphs(sensors, samples, tail),

    async fitShared(cohort) {
      const backgroundOf = (moving: boolean) =>
        packBackground(
          cohort.map(({ id, units }) => ({
            id,
            windows: inState(units, moving).flatMap(pressesOf),
          })),
        );
      return backgroundsFormat.encode(STATES.map(backgroundOf));
    },

    async fit(owners, shared, control) {
      if (!shared) throw new RangeError("The mcbg family needs other people to learn from");
      const lessons = owners.map((owner) => lessonsFor(owner, shared));
      const due = lessons.flat().filter((lesson) => lesson !== null);
      const trained = await trainNetworks(recipe, runtime, due, control);
      return lessons.map((own, index) =>
        modelFormat.encode({
          slot: slotKey(owners[index].units[0]),
          networks: own.map((lesson) => lesson && trained[due.indexOf(lesson)]),
        }),
      );
    },

    prior: () => PRIOR,

    async score(requests) {
      const questions = requests.map(({ model, units }) => {
        const { slot, networks } = openModel(model);
        return units.map((unit) => {
          const network = slotKey(unit) === slot && networks[STATES.indexOf(unit.moving)];
          return network ? { network, windows: unit.presses } : null;
        });
      });
      const answers = await predict(recipe, runtime, questions);
      return answers.map((own) => own.map((logOdds) => logOdds && mean(logOdds)));
    },

    subsets() {
      const all = Array.from({ length: 2 ** SENSORS.length }, (_, mask) =>
        SENSORS.filter((_, bit) => (mask >> bit) & 1),
      );
      return new Map(
        all
          .sort((a, b) => a.length - b.length)
          .map((subset) => [
            subset.join(" + ") || "no sensor",
            mcbgFamily(recipe, runtime, subset),
          ]),
      );
    },
  };
}

function lessonsFor(owner: Owner<GraphUnit>, shared: Uint8Array) {
  if (owner.units.length === 0) throw new RangeError("An owner has no units to fit");
  return STATES.map((moving, state) => {
    const units = inState(owner.units, moving);
    const others = othersFor(owner, openBackgrounds(shared)[state]);
    const isEnough = units.length >= FEWEST_UNITS && others.length > 0;
    return isEnough ? { own: units.flatMap(pressesOf), others } : null;
  });
}

function inState(units: GraphUnit[], moving: boolean): GraphUnit[] {
  return units.filter((unit) => unit.moving === moving);
}

function pressesOf({ presses }: GraphUnit): Float32Array[] {
  return presses;
}
