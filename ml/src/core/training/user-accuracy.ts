import { randomInt, randomLcg } from "d3-random";
import type { Family, Owner, Person, Unit } from "../family.js";
import { pickEvenly } from "../math/sampling.js";
import { quantile } from "../math/statistics.js";
import { isEnoughToTrain } from "../slots.js";
import { detCurve, equalErrorRate, type OperatingPoint } from "./error-rates.js";
import { scoreUnits } from "./evidence.js";
import { binScores, type ScoreBin } from "./score-bins.js";
import { probesOf } from "./shared-space.js";
import { trainModels } from "./train-models.js";

const TURNS = 3;
const FEWEST_TRIALS = 20;
const MOST_GENUINE_TRIALS = 300;
const BLOCKS = 10;
const RESAMPLES = 200;
const CURVE_POINTS = 50;

export type WhyUnmeasured = "NO_LATER_DATA" | "TOO_FEW_PEOPLE";

export interface Rate {
  value: number;
  /** A 95% interval. */
  low: number;
  high: number;
}

/** A trial is one unit. FAR and FRR are at the score that speaks for neither side. */
export interface UserErrors {
  eer: Rate;
  far: Rate;
  frr: Rate;
  detCurve: OperatingPoint[];
  scoreBins: ScoreBin[];
  genuineTrials: number;
  impostorTrials: number;
}

/**
 * Trains on an owner's earlier visits and tests on the last ones, against people whom the model is
 * blind to by turns. `owner.units` are not read: `visits` holds them, oldest first.
 */
export async function measureUserErrors<U extends Unit>(
  family: Family<U>,
  owner: Omit<Owner<U>, "units">,
  visits: U[][],
  space: Uint8Array,
): Promise<UserErrors | WhyUnmeasured> {
  const others = (probesOf(space) as Person<U>[]).filter(({ id }) => id !== owner.id);
  if (others.length < TURNS) return "TOO_FEW_PEOPLE";
  const { earlier, later } = splitByTime(visits);
  if (later.length < FEWEST_TRIALS || !isEnoughToTrain(earlier)) return "NO_LATER_DATA";

  const turns = Array.from({ length: TURNS }, (_, turn) =>
    others.filter((_, i) => i % TURNS === turn),
  );
  const owners = turns.map((strangers) => ({
    ...owner,
    units: earlier,
    heldOut: strangers.map(({ id }) => id),
  }));
  const models = await trainModels(family, owners, space);
  const scoreIn = async (turn: number, groups: U[][]) => {
    const requests = groups.map((units) => ({ model: models[turn].bytes, space, units }));
    return (await scoreUnits(family, requests)).map((scores) => scores.map((score) => score ?? 0));
  };
  // Neighboring units are alike, so the interval draws whole stretches, and whole people.
  const blocks = Array.from({ length: BLOCKS }, (_, block) =>
    later.filter((_, i) => Math.floor((i * BLOCKS) / later.length) === block),
  );
  const genuine: number[][] = [];
  const impostor: number[][] = [];
  for (const [turn, strangers] of turns.entries()) {
    genuine.push(
      ...(await scoreIn(
        turn,
        blocks.filter((_, block) => block % TURNS === turn),
      )),
    );
    impostor.push(
      ...(await scoreIn(
        turn,
        strangers.map(({ units }) => units),
      )),
    );
  }
  return impostor.flat().length < FEWEST_TRIALS
    ? "TOO_FEW_PEOPLE"
    : summarizeErrors(genuine, impostor);
}

/** The last visits, as many as give enough trials and a quarter of the units. */
function splitByTime<U extends Unit>(visits: U[][]): { earlier: U[]; later: U[] } {
  const wanted = Math.max(FEWEST_TRIALS, visits.flat().length / 4);
  let cut = visits.length - 1;
  while (cut > 1 && visits.slice(cut).flat().length < wanted) {
    if (!isEnoughToTrain(visits.slice(0, cut - 1).flat())) break;
    cut--;
  }
  return {
    earlier: visits.slice(0, cut).flat(),
    later: pickEvenly(visits.slice(cut).flat(), MOST_GENUINE_TRIALS),
  };
}

/** Takes each side's scores in groups that are independent of each other. */
export function summarizeErrors(genuine: number[][], impostor: number[][]): UserErrors {
  const random = randomInt.source(randomLcg(1));
  const redraw = (groups: number[][]) => groups.flatMap(() => groups[random(groups.length)()]);
  const draws = Array.from({ length: RESAMPLES }, () => [redraw(genuine), redraw(impostor)]);
  const [own, others] = [genuine.flat(), impostor.flat()];
  const rateOf = (measure: (own: number[], others: number[]) => number, trials: number): Rate => {
    const value = measure(own, others);
    const redrawn = draws.map(([own, others]) => measure(own, others));
    // Resampling sees no error where none was made, so the rule of three bounds the interval.
    const high = Math.max(quantile(redrawn, 0.975), Math.min(1, 3 / trials), value);
    return { value, low: Math.min(quantile(redrawn, 0.025), value), high };
  };
  const shareOf = (scores: number[], wrong: (score: number) => boolean) =>
    scores.filter(wrong).length / scores.length;
  const curve = detCurve(own, others);
  return {
    eer: rateOf(equalErrorRate, Math.min(own.length, others.length)),
    far: rateOf((_, others) => shareOf(others, (score) => score > 0), others.length),
    frr: rateOf((own) => shareOf(own, (score) => score <= 0), own.length),
    detCurve: [curve[0], ...pickEvenly(curve.slice(1, -1), CURVE_POINTS), curve[curve.length - 1]],
    scoreBins: binScores(own, others),
    genuineTrials: own.length,
    impostorTrials: others.length,
  };
}
