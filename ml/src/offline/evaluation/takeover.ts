import type { TimeSpan } from "@stillme/schema";
import { type Evidence, weighEvidence } from "../../core/index.js";
import { mean } from "../../core/math/statistics.js";
import type { DataSet } from "../recordings/data-set.js";
import { splitIntoFolds } from "./folds.js";
import { judgeStreams, trainFold } from "./models.js";
import type { EvaluationOptions } from "./options.js";
import {
  delayed,
  type OwnPlay,
  type Playback,
  playAsOwner,
  playAsThief,
  type TakeoverPlay,
} from "./playback.js";
import { shareOf } from "./share.js";
import { loadSubjects } from "./subjects.js";

/** Shares run from 0 to 1. A median is null if most takeovers never got that far. */
export interface TakeoverSummary {
  owners: number;
  ownerRecordings: number;
  /** The share of owners' own recordings that drew a challenge. */
  ownersChallenged: number;
  challengesPerOwnerHour: number;
  takeovers: number;
  caughtWithin30s: number;
  caughtWithin60s: number;
  /** The share of takeovers locked before their recording ended. */
  locked: number;
  medianSecondsToChallenge: number | null;
  medianSecondsToLock: number | null;
}

/** Plays test recordings through the live decision: as their owner's, then as takeovers. */
export async function evaluateTakeovers(
  set: DataSet,
  options: EvaluationOptions,
): Promise<TakeoverSummary> {
  const folds = splitIntoFolds(await loadSubjects(set, options), options);
  const ownPlays: OwnPlay[] = [];
  const takeovers: TakeoverPlay[] = [];
  for (const fold of folds) {
    const played = fold.players.flatMap(({ id, recordings }) =>
      recordings.filter(({ trials }) => trials.length > 0).map((r) => ({ person: id, ...r })),
    );
    const streams = played.flatMap((recording) => recording.stretches.map(recording.unitsWithin));
    const models = await trainFold(fold, streams, options);
    options.onProgress?.(`${fold.name}: playing ${played.length} recordings`);
    const evidence = await judgeStreams(models, streams, (all) =>
      weighEvidence(options.family, all),
    );
    for (const [owner, { id }] of fold.owners.entries()) {
      const playbacks = played.map(({ person, stretches }) => ({
        person,
        ...backToBack(stretches, evidence[owner].splice(0, stretches.length)),
      }));
      const own = playbacks.filter(({ person }) => person === id).map(playAsOwner);
      ownPlays.push(...own);
      for (const [turn, thief] of playbacks.filter(({ person }) => person !== id).entries()) {
        takeovers.push(playAsThief(own[turn % own.length], thief));
      }
    }
  }
  const owners = folds.flatMap((fold) => fold.owners).length;
  return { owners, ...summarizePlays(ownPlays, takeovers) };
}

/** Joins a recording's stretches, so that rows which were left out take no time. */
function backToBack(stretches: TimeSpan[], evidence: Evidence[][]): Playback {
  let durationMs = 0;
  const joined = stretches.flatMap(({ start, end }, index) => {
    const delay = durationMs - start;
    durationMs += end - start;
    return evidence[index].map((piece) => delayed(piece, delay));
  });
  return { evidence: joined.sort((a, b) => a.end - b.end), durationMs };
}

function summarizePlays(own: OwnPlay[], takeovers: TakeoverPlay[]) {
  const hoursEach = mean(own.map(({ durationMs }) => durationMs)) / 3_600_000;
  return {
    ownerRecordings: own.length,
    ownersChallenged: shareOf(own, ({ challenges }) => challenges > 0),
    challengesPerOwnerHour: mean(own.map(({ challenges }) => challenges)) / hoursEach,
    takeovers: takeovers.length,
    caughtWithin30s: shareOf(takeovers, ({ challengeMs }) => challengeMs <= 30_000),
    caughtWithin60s: shareOf(takeovers, ({ challengeMs }) => challengeMs <= 60_000),
    locked: shareOf(takeovers, ({ lockMs }) => lockMs < Infinity),
    medianSecondsToChallenge: medianSeconds(takeovers.map(({ challengeMs }) => challengeMs)),
    medianSecondsToLock: medianSeconds(takeovers.map(({ lockMs }) => lockMs)),
  };
}

/** Takeovers that were missed stay in, or a detector would look faster for missing more. */
function medianSeconds(times: number[]): number | null {
  const median = Float64Array.from(times).sort()[(times.length - 1) >> 1];
  return median < Infinity ? median / 1000 : null;
}
