import type { TimeSpan } from "@stillme/schema";
import { weighEvidence } from "../../core/index.js";
import type { Fold } from "./folds.js";
import { judgeStreams, trainFold } from "./models.js";
import type { EvaluationOptions } from "./options.js";
import { delayed, type Playback } from "./playback.js";

export interface RecordedPlayback extends Playback {
  person: string;
  /** When each of its strokes ended, whether or not it gave evidence. */
  strokeEnds: number[];
}

/** Trains a fold, and gives each owner's view of every test recording that has a trial. */
export async function playbacksOfFold(fold: Fold, options: EvaluationOptions) {
  const played = fold.players.flatMap(({ id, recordings }) =>
    recordings
      .filter(({ trials }) => trials.length > 0)
      .map(({ stretches, unitsWithin }) => {
        const streams = stretches.map(unitsWithin);
        const strokes = streams.map((units) => units.filter(({ signal }) => signal === "touch"));
        const strokeEnds = backToBack(stretches, strokes).map(({ end }) => end);
        const durationMs = stretches.reduce((sum, { start, end }) => sum + end - start, 0);
        return { stretches, streams, known: { person: id, strokeEnds, durationMs } };
      }),
  );
  const streams = played.flatMap((recording) => recording.streams);
  const models = await trainFold(fold, streams, options);
  options.onProgress?.(`${fold.name}: playing ${played.length} recordings`);
  const evidence = await judgeStreams(models, streams, (all) => weighEvidence(options.family, all));
  return fold.owners.map(({ id }, owner) => {
    const playbacks = played.map(({ stretches, known }): RecordedPlayback => {
      const pieces = evidence[owner].splice(0, stretches.length);
      return { ...known, evidence: backToBack(stretches, pieces) };
    });
    return {
      own: playbacks.filter(({ person }) => person === id),
      others: playbacks.filter(({ person }) => person !== id),
    };
  });
}

/** Puts what each stretch holds on one clock from 0, so that rows which were left out take no time. */
export function backToBack<Piece extends TimeSpan>(
  stretches: readonly TimeSpan[],
  pieces: readonly (readonly Piece[])[],
): Piece[] {
  let elapsed = 0;
  const joined = stretches.flatMap(({ start, end }, index) => {
    const delay = elapsed - start;
    elapsed += end - start;
    return pieces[index].map((piece) => delayed(piece, delay));
  });
  return joined.sort((a, b) => a.end - b.end);
}
