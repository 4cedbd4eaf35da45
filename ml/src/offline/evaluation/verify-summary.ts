import { equalErrorRate } from "../../core/index.js";
import { mean, quantile } from "../../core/math/statistics.js";
import { seededRandom } from "../random.js";
import { type Comparison, detCurve, frrAtFar, isGenuine } from "./error-rates.js";

export interface UserAccuracy {
  owner: string;
  /** Null for an owner who is alone in their fold. */
  eer: number | null;
  genuineTrials: number;
  impostorTrials: number;
}

/** Rates run from 0 to 1. */
export interface VerifySummary {
  pooledEer: number;
  /** The middle 95% of the pooled EER when people are drawn again with replacement. */
  pooledEerInterval: [low: number, high: number];
  meanUserEer: number;
  /** The mean EER of the worst tenth of owners. */
  worstDecileEer: number;
  frrAt1PercentFar: number;
  genuineTrials: number;
  impostorTrials: number;
  owners: number;
  users: UserAccuracy[];
}

const RESAMPLES = 500;

export function summarizeComparisons(comparisons: readonly Comparison[]): VerifySummary {
  const pooledEer = eerOf(comparisons);
  if (pooledEer === null)
    throw new Error("an error rate needs trials of both owners and impostors");
  const owners = [...new Set(comparisons.map(({ owner }) => owner))].sort();
  const users = owners.map((owner): UserAccuracy => {
    const own = comparisons.filter((comparison) => comparison.owner === owner);
    return { owner, eer: eerOf(own), ...countTrials(own) };
  });
  const worstFirst = users.flatMap(({ eer }) => eer ?? []).sort((a, b) => b - a);
  return {
    pooledEer,
    pooledEerInterval: resamplePeople(comparisons),
    meanUserEer: mean(worstFirst),
    worstDecileEer: mean(worstFirst.slice(0, Math.ceil(worstFirst.length / 10))),
    frrAt1PercentFar: frrAtFar(detCurve(comparisons), 0.01),
    ...countTrials(comparisons),
    owners: users.length,
    users,
  };
}

/** Null without trials of both kinds. */
function eerOf(comparisons: readonly Comparison[], copiesOf = (_: Comparison) => 1): number | null {
  const genuine: number[] = [];
  const impostor: number[] = [];
  for (const comparison of comparisons) {
    const scores = isGenuine(comparison) ? genuine : impostor;
    for (let left = copiesOf(comparison); left > 0; left--) scores.push(comparison.score);
  }
  return genuine.length > 0 && impostor.length > 0 ? equalErrorRate(genuine, impostor) : null;
}

function countTrials(comparisons: readonly Comparison[]) {
  const genuineTrials = comparisons.filter(isGenuine).length;
  return { genuineTrials, impostorTrials: comparisons.length - genuineTrials };
}

/** People are drawn, not trials, because one person's trials are far from independent. */
function resamplePeople(comparisons: readonly Comparison[]): [number, number] {
  const people = [...new Set(comparisons.flatMap(({ owner, person }) => [owner, person]))].sort();
  const random = seededRandom("people");
  const rates: number[] = [];
  while (rates.length < RESAMPLES) {
    const draws = new Map<string, number>();
    const timesDrawn = (id: string) => draws.get(id) ?? 0;
    for (let left = people.length; left > 0; left--) {
      const id = people[Math.floor(random.between(0, people.length))];
      draws.set(id, timesDrawn(id) + 1);
    }
    const eer = eerOf(
      comparisons,
      (trial) => timesDrawn(trial.owner) * (isGenuine(trial) ? 1 : timesDrawn(trial.person)),
    );
    if (eer !== null) rates.push(eer);
  }
  return [quantile(rates, 0.025), quantile(rates, 0.975)];
}
