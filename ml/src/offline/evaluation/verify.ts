import { scoreUnits } from "../../core/index.js";
import type { DataSet } from "../recordings/data-set.js";
import type { Comparison } from "./error-rates.js";
import { splitIntoFolds } from "./folds.js";
import { judgeStreams, trainFold } from "./models.js";
import type { EvaluationOptions } from "./options.js";
import { shareOf } from "./share.js";
import { loadSubjects } from "./subjects.js";
import { summarizeComparisons, type VerifySummary } from "./verify-summary.js";

export interface ScoredTrial extends Comparison {
  recording: string;
  /** In ms, on the recording's clock. */
  start: number;
  /** The model had nothing to say, so the score is the neutral 0. */
  abstained: boolean;
}

export interface Verification {
  summary: VerifySummary & { abstained: number };
  trials: ScoredTrial[];
}

/** Scores every trial against every owner of its fold, by the protocol of docs/recordings.md. */
export async function evaluateVerification(
  set: DataSet,
  options: EvaluationOptions,
): Promise<Verification> {
  const scored: ScoredTrial[] = [];
  for (const fold of splitIntoFolds(await loadSubjects(set, options), options)) {
    const trials = fold.players.flatMap(({ id, recordings }) =>
      recordings.flatMap((recording) =>
        recording.trials.map((span) => ({
          origin: { person: id, recording: recording.name, start: span.start },
          units: recording.unitsWithin(span),
        })),
      ),
    );
    const streams = trials.map(({ units }) => units);
    const models = await trainFold(fold, streams, options);
    options.onProgress?.(`${fold.name}: scoring ${trials.length} trials`);
    const ratios = await judgeStreams(models, streams, (all) => scoreUnits(options.family, all));
    for (const [owner, { id }] of fold.owners.entries()) {
      for (const [index, { origin, units }] of trials.entries()) {
        const given = ratios[owner][index].filter((ratio) => ratio !== null);
        // Units that abstain count as neutral, so they dilute the rest.
        const score = given.reduce((sum, ratio) => sum + ratio / units.length, 0);
        scored.push({ owner: id, ...origin, score, abstained: given.length === 0 });
      }
    }
  }
  const abstained = shareOf(scored, (trial) => trial.abstained);
  return { summary: { abstained, ...summarizeComparisons(scored) }, trials: scored };
}
