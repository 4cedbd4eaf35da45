import type { Signal } from "@stillme/schema";
import { groupBy } from "../../core/group-by.js";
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
    const verdicts = await judgeStreams(models, streams, async (requests) =>
      (await scoreUnits(options.family, requests)).map((ratios, request) =>
        ratios.flatMap((ratio) =>
          ratio === null ? [] : { signal: requests[request].units[0].signal, ratio },
        ),
      ),
    );
    const bySignal = streams.map((units) => groupBy(units, ({ signal }) => signal));
    for (const [owner, { id }] of fold.owners.entries()) {
      for (const [index, { origin }] of trials.entries()) {
        const given = verdicts[owner][index];
        // The sum of each signal's mean. Units that abstain count as neutral, so they dilute it.
        const unitsOf = (signal: Signal) => bySignal[index].get(signal)?.length ?? 1;
        const score = given.reduce((sum, { signal, ratio }) => sum + ratio / unitsOf(signal), 0);
        scored.push({ owner: id, ...origin, score, abstained: given.length === 0 });
      }
    }
  }
  const abstained = shareOf(scored, (trial) => trial.abstained);
  return { summary: { abstained, ...summarizeComparisons(scored) }, trials: scored };
}
