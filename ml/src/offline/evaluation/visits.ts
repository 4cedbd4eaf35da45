import { groupBy } from "../../core/group-by.js";
import { groupBySlot, isEnoughToTrain, type Unit } from "../../core/index.js";
import type { DataSet } from "../recordings/data-set.js";
import { backToBack, playbacksOfFold } from "./fold-playbacks.js";
import { splitIntoFolds } from "./folds.js";
import type { EvaluationOptions } from "./options.js";
import { medianOrNever, type OwnPlay, playAsOwner, playAsThief } from "./playback.js";
import { shareOf } from "./share.js";
import { cutIntoSpans } from "./spans.js";
import { loadSubjects, type Subject } from "./subjects.js";

export const VISIT_SPAN = { count: 40, unit: "s" } as const;
/** An enrollment ends by itself after so many visits. */
const ENROLLING_VISITS = 10;
const THIEF_VISITS = 3;

/** Shares run from 0 to 1. A median is null if most never got that far. */
export interface VisitsSummary {
  owners: number;
  medianVisitsToFirstModel: number | null;
  ownerVisits: number;
  /** The shares of owners' test visits that reached ALLOW, and that drew a challenge. */
  visitsAllowed: number;
  visitsChallenged: number;
  medianSecondsToAllow: number | null;
  takeovers: number;
  /** The share of takeovers whose first visit reached ALLOW before any challenge. */
  takeoversAllowed: number;
  caughtWithinOneVisit: number;
  caughtWithinThreeVisits: number;
}

/** Cuts every recording into visits of one span, and plays each as a session of its own. */
export async function evaluateVisits(
  set: DataSet,
  options: EvaluationOptions,
): Promise<VisitsSummary> {
  const { span, policy } = options;
  if (span.unit !== "s") throw new Error("a visit lasts some seconds: give a span such as 40s");
  const visitMs = 1000 * span.count;
  const subjects = (await loadSubjects(set, options)).map((all) => cutIntoVisits(all, visitMs));
  const folds = splitIntoFolds(subjects, options);
  const visits: OwnPlay[] = [];
  const takeovers: { challengeMs: number; allowMs: number }[] = [];
  for (const fold of folds) {
    for (const { own, others } of await playbacksOfFold(fold, options)) {
      const plays: OwnPlay[] = [];
      for (const visit of own) plays.push(playAsOwner(visit, policy, plays.at(-1)?.state.doubt));
      visits.push(...plays);
      for (const [turn, all] of [...groupBy(others, ({ person }) => person).values()].entries()) {
        const [after, first] = [plays[turn % plays.length], all.slice(0, THIEF_VISITS)];
        const spans = first.map(() => ({ start: 0, end: visitMs }));
        const pieces = first.map(({ evidence }) => evidence);
        const { challengeMs } = playAsThief(after, { evidence: backToBack(spans, pieces) }, policy);
        const { allowMs } = playAsOwner(first[0], policy, after.state.doubt);
        takeovers.push({ challengeMs, allowMs });
      }
    }
  }
  const owners = folds.flatMap((fold) => fold.owners);
  return {
    owners: owners.length,
    medianVisitsToFirstModel: medianOrNever(owners.map(visitsToFirstModel)),
    ownerVisits: visits.length,
    visitsAllowed: shareOf(visits, ({ allowMs }) => allowMs < Infinity),
    visitsChallenged: shareOf(visits, ({ challenges }) => challenges > 0),
    medianSecondsToAllow: medianOrNever(visits.map(({ allowMs }) => allowMs / 1000)),
    takeovers: takeovers.length,
    takeoversAllowed: shareOf(takeovers, ({ allowMs, challengeMs }) => allowMs < challengeMs),
    caughtWithinOneVisit: shareOf(takeovers, ({ challengeMs }) => challengeMs <= visitMs),
    caughtWithinThreeVisits: shareOf(takeovers, ({ challengeMs }) => challengeMs < Infinity),
  };
}

/** No window or stroke crosses from one visit to the next. */
function cutIntoVisits({ id, recordings }: Subject, visitMs: number): Subject {
  const visits = recordings.flatMap(({ name, role, extent, trials, part }) => {
    const spans = role === "test" ? trials : extent.flatMap((all) => cutIntoSpans(all, visitMs));
    return spans.map((span) => {
      const played = role === "test" ? [span] : [];
      return { name, role, stretches: played, trials: played, ...part(span) };
    });
  });
  const enrolling = visits.filter(({ role, extent }) => role === "enroll" && extent.length > 0);
  const tests = visits.filter(({ role }) => role === "test");
  return { id, recordings: [...enrolling.slice(0, ENROLLING_VISITS), ...tests] };
}

function visitsToFirstModel({ recordings }: Subject): number {
  let units: Unit[] = [];
  for (const [index, visit] of recordings.filter(({ role }) => role === "enroll").entries()) {
    units = [...units, ...visit.units()];
    if ([...groupBySlot(units).values()].some(isEnoughToTrain)) return index + 1;
  }
  return Infinity;
}
