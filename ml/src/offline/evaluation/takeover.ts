import { mean } from "../../core/math/statistics.js";
import type { DataSet } from "../recordings/data-set.js";
import { playbacksOfFold } from "./fold-playbacks.js";
import { splitIntoFolds } from "./folds.js";
import type { EvaluationOptions } from "./options.js";
import {
  medianOrNever,
  type OwnPlay,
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
  /** Of the takeovers that have strokes, or null if none has. */
  caughtWithin30Strokes: number | null;
  /** The share of takeovers challenged before their recording ended, and the share locked. */
  caught: number;
  locked: number;
  medianSecondsToChallenge: number | null;
  medianSecondsToLock: number | null;
}

type Takeover = TakeoverPlay & { strokeEnds: number[] };

/** Plays test recordings through the live decision: as their owner's, then as takeovers. */
export async function evaluateTakeovers(
  set: DataSet,
  options: EvaluationOptions,
): Promise<TakeoverSummary> {
  const { policy } = options;
  const folds = splitIntoFolds(await loadSubjects(set, options), options);
  const ownPlays: OwnPlay[] = [];
  const takeovers: Takeover[] = [];
  for (const fold of folds) {
    for (const { own, others } of await playbacksOfFold(fold, options)) {
      const plays = own.map((playback) => playAsOwner(playback, policy));
      ownPlays.push(...plays);
      for (const [turn, thief] of others.entries()) {
        const play = playAsThief(plays[turn % plays.length], thief, policy);
        takeovers.push({ ...play, strokeEnds: thief.strokeEnds });
      }
    }
  }
  const owners = folds.flatMap((fold) => fold.owners).length;
  return { owners, ...summarizePlays(ownPlays, takeovers) };
}

function summarizePlays(own: OwnPlay[], takeovers: Takeover[]) {
  const hoursEach = mean(own.map(({ durationMs }) => durationMs)) / 3_600_000;
  const touching = takeovers.filter(({ strokeEnds }) => strokeEnds.length > 0);
  const by30Strokes = ({ challengeMs, strokeEnds }: Takeover) =>
    challengeMs <= Math.max(...strokeEnds.slice(0, 30));
  return {
    ownerRecordings: own.length,
    ownersChallenged: shareOf(own, ({ challenges }) => challenges > 0),
    challengesPerOwnerHour: mean(own.map(({ challenges }) => challenges)) / hoursEach,
    takeovers: takeovers.length,
    caughtWithin30s: shareOf(takeovers, ({ challengeMs }) => challengeMs <= 30_000),
    caughtWithin60s: shareOf(takeovers, ({ challengeMs }) => challengeMs <= 60_000),
    caughtWithin30Strokes: touching.length > 0 ? shareOf(touching, by30Strokes) : null,
    caught: shareOf(takeovers, ({ challengeMs }) => challengeMs < Infinity),
    locked: shareOf(takeovers, ({ lockMs }) => lockMs < Infinity),
    medianSecondsToChallenge: medianOrNever(takeovers.map(({ challengeMs }) => challengeMs / 1000)),
    medianSecondsToLock: medianOrNever(takeovers.map(({ lockMs }) => lockMs / 1000)),
  };
}
