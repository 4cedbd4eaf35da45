import type { DataSet } from "../recordings/data-set.js";
import { backToBack } from "./fold-playbacks.js";
import { splitIntoFolds } from "./folds.js";
import {
  type LearningRules,
  playAndLearn,
  type Session,
  unitsUntilChallenge,
} from "./learning-play.js";
import { LearningProfile } from "./learning-profile.js";
import { trainFold } from "./models.js";
import type { EvaluationOptions } from "./options.js";
import { medianOrNever } from "./playback.js";
import { shareOf } from "./share.js";
import { loadSubjects, type Subject } from "./subjects.js";

const VARIANTS = {
  frozen: { learns: false, feedback: false },
  withoutFeedback: { learns: true, feedback: false },
  withFeedback: { learns: true, feedback: true },
} satisfies Record<string, LearningRules>;

export type LearningVariant = keyof typeof VARIANTS;

/** Shares run from 0 to 1. A unit is a window of motion, a stroke, an entry or a reading. */
export interface LearningOutcome {
  ownerChallenges: number;
  /** Those after an owner's first, which are all that learning can spare. */
  repeatedChallenges: number;
  /** The share of the frozen profile's challenges that were spared. Null if it drew none. */
  challengesCut: number | null;
  /** The share of owners' own recordings that drew a challenge. */
  ownersChallenged: number;
  /** The share of takeovers challenged before their recording ended. */
  caught: number;
  caughtWithin30Units: number;
  medianUnitsToChallenge: number | null;
  retrainings: number;
  /** Those whose candidate was worse than the active model. */
  refused: number;
}

export interface LearningSummary extends Record<LearningVariant, LearningOutcome> {
  owners: number;
  ownerRecordings: number;
  takeovers: number;
}

interface Plays {
  profile: LearningProfile;
  /** For each of the owner's recordings. */
  challenges: number[];
  /** For each takeover. */
  unitsToChallenge: number[];
}

/** Plays each owner's test recordings in order, against a frozen profile and two that learn. */
export async function evaluateLearning(
  set: DataSet,
  options: EvaluationOptions,
): Promise<LearningSummary> {
  const { family, policy, onProgress } = options;
  const plays: Record<LearningVariant, Plays[]> = {
    frozen: [],
    withoutFeedback: [],
    withFeedback: [],
  };
  for (const fold of splitIntoFolds(await loadSubjects(set, options), options)) {
    const sessions = new Map(fold.players.map((player) => [player.id, sessionsOf(player)]));
    const streams = [...sessions.values()].flat().map(({ units }) => units);
    const models = await trainFold(fold, streams, options);
    for (const [owner, { id }] of fold.owners.entries()) {
      onProgress?.(`${fold.name}: playing owner ${owner + 1} of ${fold.owners.length}`);
      const thieves = [...sessions].flatMap(([person, theirs]) => (person === id ? [] : theirs));
      for (const variant of Object.keys(VARIANTS) as LearningVariant[]) {
        const profile = new LearningProfile(family, id, models[owner]);
        const rules = { ...VARIANTS[variant], policy };
        plays[variant].push(await playOwner(profile, sessions.get(id) ?? [], thieves, rules));
      }
    }
  }
  const { frozen } = plays;
  return {
    owners: frozen.length,
    ownerRecordings: sumOf(frozen, ({ challenges }) => challenges.length),
    takeovers: sumOf(frozen, ({ unitsToChallenge }) => unitsToChallenge.length),
    frozen: summarize(frozen, frozen),
    withoutFeedback: summarize(plays.withoutFeedback, frozen),
    withFeedback: summarize(plays.withFeedback, frozen),
  };
}

function sessionsOf({ recordings }: Subject): Session[] {
  return recordings
    .filter(({ trials }) => trials.length > 0)
    .map(({ stretches, unitsWithin }) => ({
      units: backToBack(stretches, stretches.map(unitsWithin)),
      durationMs: sumOf(stretches, ({ start, end }) => end - start),
    }));
}

/** The thieves are dealt out in turn to the ends of the owner's sessions. */
async function playOwner(
  profile: LearningProfile,
  own: Session[],
  thieves: Session[],
  rules: LearningRules,
): Promise<Plays> {
  const plays: Plays = { profile, challenges: [], unitsToChallenge: [] };
  for (const [turn, session] of own.entries()) {
    const played = await playAndLearn(profile, session, rules);
    plays.challenges.push(played.challenges);
    for (const thief of thieves.filter((_, index) => index % own.length === turn)) {
      plays.unitsToChallenge.push(await unitsUntilChallenge(profile, played, thief, rules.policy));
    }
  }
  return plays;
}

function summarize(plays: Plays[], frozen: Plays[]): LearningOutcome {
  const totalOf = (all: Plays[]) => sumOf(all, ({ challenges }) => sumOf(challenges, Number));
  const [ownerChallenges, whenFrozen] = [totalOf(plays), totalOf(frozen)];
  const byRecording = plays.flatMap(({ challenges }) => challenges);
  const takeovers = plays.flatMap(({ unitsToChallenge }) => unitsToChallenge);
  return {
    ownerChallenges,
    repeatedChallenges: sumOf(plays, (own) => Math.max(0, totalOf([own]) - 1)),
    challengesCut: whenFrozen > 0 ? 1 - ownerChallenges / whenFrozen : null,
    ownersChallenged: shareOf(byRecording, (challenges) => challenges > 0),
    caught: shareOf(takeovers, (units) => units < Infinity),
    caughtWithin30Units: shareOf(takeovers, (units) => units <= 30),
    medianUnitsToChallenge: medianOrNever(takeovers),
    retrainings: sumOf(plays, ({ profile }) => profile.retrainings),
    refused: sumOf(plays, ({ profile }) => profile.refused),
  };
}

function sumOf<Item>(items: readonly Item[], numberOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + numberOf(item), 0);
}
