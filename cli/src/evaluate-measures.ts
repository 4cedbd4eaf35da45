import type {
  PaperVerification,
  TakeoverSummary,
  Verification,
  VisitsSummary,
} from "@stillme/ml/offline";
import { formatPercent } from "./output.js";

/** The rows of the table that `evaluate` prints. */
export type Measures = [name: string, value: string][];

export function verifyMeasures(summary: Verification["summary"]): Measures {
  return [
    ["Pooled EER", formatPercent(summary.pooledEer)],
    ["Its 95% interval", summary.pooledEerInterval.map(formatPercent).join(" to ")],
    ["Mean EER per user", formatPercent(summary.meanUserEer)],
    ["EER of the worst tenth", formatPercent(summary.worstDecileEer)],
    ["FRR at 1% FAR", formatPercent(summary.frrAt1PercentFar)],
    ["Owners", `${summary.owners}`],
    ["Genuine / impostor trials", `${summary.genuineTrials} / ${summary.impostorTrials}`],
    ["Trials with no evidence", formatPercent(summary.abstained)],
  ];
}

export function paperMeasures({ accuracy, tpr, tnr }: PaperVerification["summary"]): Measures {
  return [
    ["Accuracy", formatPercent(accuracy)],
    ["Owners accepted (TPR)", formatPercent(tpr)],
    ["Impostors rejected (TNR)", formatPercent(tnr)],
  ];
}

export function takeoverMeasures(summary: TakeoverSummary): Measures {
  const { caughtWithin30Strokes: byStrokes } = summary;
  const strokes: Measures =
    byStrokes === null ? [] : [["  challenged within 30 strokes", formatPercent(byStrokes)]];
  return [
    ["Owners", `${summary.owners}`],
    ["Owners' recordings", `${summary.ownerRecordings}`],
    ["  challenged", formatPercent(summary.ownersChallenged)],
    ["  challenges per hour", summary.challengesPerOwnerHour.toFixed(2)],
    ["Takeovers", `${summary.takeovers}`],
    ["  challenged within 30 s", formatPercent(summary.caughtWithin30s)],
    ["  challenged within 60 s", formatPercent(summary.caughtWithin60s)],
    ...strokes,
    ["  challenged at all", formatPercent(summary.caught)],
    ["  locked", formatPercent(summary.locked)],
    ["  median time to challenge", time(summary.medianSecondsToChallenge)],
    ["  median time to lock", time(summary.medianSecondsToLock)],
  ];
}

export function visitsMeasures(summary: VisitsSummary): Measures {
  return [
    ["Owners", `${summary.owners}`],
    ["  median visits to a first model", `${summary.medianVisitsToFirstModel ?? NEVER}`],
    ["Owners' visits", `${summary.ownerVisits}`],
    ["  allowed", formatPercent(summary.visitsAllowed)],
    ["  median time to ALLOW", time(summary.medianSecondsToAllow)],
    ["  challenged", formatPercent(summary.visitsChallenged)],
    ["Takeovers", `${summary.takeovers}`],
    ["  allowed in the first visit", formatPercent(summary.takeoversAllowed)],
    ["  challenged within one visit", formatPercent(summary.caughtWithinOneVisit)],
    ["  challenged within three", formatPercent(summary.caughtWithinThreeVisits)],
  ];
}

const NEVER = "most never";

function time(median: number | null): string {
  return median === null ? NEVER : `${median.toFixed(1)} s`;
}
