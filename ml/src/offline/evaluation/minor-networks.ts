import { equalErrorRate, type Unit } from "../../core/index.js";
import { mean } from "../../core/math/statistics.js";
import { runsOf } from "../../core/minors/examples.js";
import { seededRandom } from "../random.js";
import type { DataSet } from "../recordings/data-set.js";
import { FOLDS } from "./folds.js";
import { loadAgedStrokes } from "./minors.js";
import { describeSpan, type EvaluationOptions } from "./options.js";
import { shareOf } from "./share.js";

export interface MinorNetworksSummary {
  pooledEer: number;
  /** The mean of the shares of minors' trials and of adults' that were told rightly. */
  accuracy: number;
  minors: number;
  adults: number;
  minorTrials: number;
  adultTrials: number;
}

/**
 * MCBG's minor detector: the family's model, with all minors as its owner and adults as the cohort.
 * Folds part people. By the paper's protocol they part single strokes, so all people are known.
 */
export async function evaluateMinorNetworks(
  set: DataSet,
  options: EvaluationOptions,
  protocol: "honest" | "paper",
): Promise<MinorNetworksSummary> {
  const { family, span, onProgress } = options;
  const random = seededRandom("minors");
  const people = (await loadAgedStrokes(set, options)).map(({ id, minor, fold, recordings }) => {
    const strokes = recordings.map(({ strokes }) =>
      strokes.map((each) => ({ ...each, context: "any" })),
    );
    const trials = strokes
      .flatMap((own) => runsOf(own, protocol === "paper" ? 1 : span.count))
      .map((units) => ({
        units,
        fold: protocol === "paper" ? Math.floor(random.between(0, FOLDS)) : fold,
      }));
    return { id, minor, trials };
  });
  const [minors, adults] = [true, false].map((minor) =>
    people.filter((person) => person.minor === minor && person.trials.length > 0),
  );

  const scores: [ofMinors: number[], ofAdults: number[]] = [[], []];
  for (let fold = 0; fold < FOLDS; fold++) {
    onProgress?.(`Fold ${fold + 1} of ${FOLDS}: training a minor detector`);
    const known = ({ id, trials }: (typeof people)[number]): { id: string; units: Unit[] } => ({
      id,
      units: trials.flatMap((trial) => (trial.fold === fold ? [] : trial.units)),
    });
    const [young, grown] = [minors, adults].map((all) =>
      all.map(known).filter(({ units }) => units.length > 0),
    );
    if (young.length === 0 || grown.length === 0) {
      throw new Error(`it takes minors and adults with ${describeSpan(span)} in two folds each`);
    }
    const shared = await family.fitShared(grown);
    const [model] = await family.fit(
      [{ id: "", units: young.flatMap(({ units }) => units) }],
      shared,
    );
    for (const [side, all] of [minors, adults].entries()) {
      const tests = all.flatMap(({ trials }) => trials.filter((trial) => trial.fold === fold));
      const answers = await family.score(tests.map(({ units }) => ({ model, shared, units })));
      scores[side].push(...answers.map((own) => mean(own.map((score) => score ?? 0))));
    }
  }
  const [ofMinors, ofAdults] = scores;
  return {
    pooledEer: equalErrorRate(ofMinors, ofAdults),
    accuracy: mean([shareOf(ofMinors, (each) => each > 0), shareOf(ofAdults, (each) => each <= 0)]),
    minors: minors.length,
    adults: adults.length,
    minorTrials: ofMinors.length,
    adultTrials: ofAdults.length,
  };
}
