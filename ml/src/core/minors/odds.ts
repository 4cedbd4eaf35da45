import { randomLcg } from "d3-random";
import { quantile } from "../math/statistics.js";
import { equalErrorRate } from "../training/error-rates.js";

/** One person's trials. Higher is more like a minor. */
export interface AgeScores {
  minor: boolean;
  scores: number[];
}

/** A score's log-odds of a minor are `slope * score + offset`, where both are equally likely. */
export interface Odds {
  slope: number;
  offset: number;
}

const NEWTON_STEPS = 20;
/** Keeps a step finite where the scores never vary. */
const DAMPING = 1e-6;
const RESAMPLES = 500;

export function probabilityOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Platt's scaling, whose soft targets count people: a few who part perfectly prove little. */
export function fitOdds(people: readonly AgeScores[]): Odds {
  const points = byClass(people).flatMap((group) =>
    group.flatMap(({ minor, scores }) => {
      const target = (minor ? group.length + 1 : 1) / (group.length + 2);
      return scores.map((score) => ({ score, target, weight: 1 / group.length / scores.length }));
    }),
  );
  let [slope, offset] = [0, 0];
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [bySlope, byOffset, slopes, mixed, offsets] = [0, 0, DAMPING, 0, DAMPING];
    for (const { score, target, weight } of points) {
      const chance = probabilityOf(slope * score + offset);
      const curvature = weight * chance * (1 - chance);
      bySlope += weight * (target - chance) * score;
      byOffset += weight * (target - chance);
      slopes += curvature * score ** 2;
      mixed += curvature * score;
      offsets += curvature;
    }
    const determinant = slopes * offsets - mixed ** 2;
    slope += (offsets * bySlope - mixed * byOffset) / determinant;
    offset += (slopes * byOffset - mixed * bySlope) / determinant;
  }
  // Scores that point the wrong way on held-out people say nothing.
  return slope > 0 ? { slope, offset } : { slope: 0, offset: 0 };
}

/** The pooled EER, and its middle 95% when each class's people are drawn again. */
export function measureAgeError(people: readonly AgeScores[]) {
  const classes = byClass(people);
  const eerOf = (groups: AgeScores[][]) => {
    const [minors, adults] = groups.map((group) => group.flatMap(({ scores }) => scores));
    return equalErrorRate(minors, adults);
  };
  const random = randomLcg(0.5);
  const rates = Array.from({ length: RESAMPLES }, () =>
    eerOf(classes.map((group) => group.map(() => group[Math.floor(random() * group.length)]))),
  );
  const eerInterval: [number, number] = [quantile(rates, 0.025), quantile(rates, 0.975)];
  return { eer: eerOf(classes), eerInterval };
}

/** The minors, then the adults. */
export function byClass<Person extends { minor: boolean }>(people: readonly Person[]): Person[][] {
  return [true, false].map((minor) => people.filter((person) => person.minor === minor));
}
