import type {
  FlagShares,
  LearningOutcome,
  LearningSummary,
  MinorNetworksSummary,
  MinorsSummary,
  PaperVerification,
  SubsetsSummary,
  TakeoverSummary,
  Verification,
  VisitsSummary,
  WrongLabelsSummary,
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

export function subsetRows({
  subsets,
}: SubsetsSummary<Verification["summary"] | PaperVerification["summary"]>): string[][] {
  const cellsOf = (summary: (typeof subsets)[number]): Measures => [
    ["Subset", summary.name],
    ...("accuracy" in summary ? paperMeasures(summary) : []),
    ...verifyMeasures(summary).slice(0, 2),
    ["Owners", `${summary.owners}`],
  ];
  const rows = subsets.map(cellsOf);
  return [
    (rows[0] ?? []).map(([name]) => name),
    ...rows.map((row) => row.map(([, value]) => value)),
  ];
}

export function wrongLabelRows({ owners, slot, rows }: WrongLabelsSummary): string[][] {
  // The paper's figures have two decimals.
  const percent = (share: number) => `${(100 * share).toFixed(2)}%`;
  return [
    [`Wrong labels (${owners} owners, ${slot})`, "Left wrong", "Owner's units lost"],
    ...rows.map(({ wrongBefore, wrongAfter, ownLost }) =>
      [wrongBefore, wrongAfter, ownLost].map(percent),
    ),
  ];
}

export function minorNetworksMeasures(summary: MinorNetworksSummary): Measures {
  return [
    ["Pooled EER", formatPercent(summary.pooledEer)],
    ["Accuracy", formatPercent(summary.accuracy)],
    ...ageCounts(summary),
  ];
}

function ageCounts(summary: MinorsSummary | MinorNetworksSummary): Measures {
  return [
    ["Minors / adults", `${summary.minors} / ${summary.adults}`],
    ["Their trials", `${summary.minorTrials} / ${summary.adultTrials}`],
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

export function minorsMeasures(summary: MinorsSummary): Measures {
  const { flagsOfMinors, flagsOfAdults, flagsElsewhere } = summary;
  return [
    ["Pooled EER", formatPercent(summary.pooledEer)],
    ["Its 95% interval", summary.pooledEerInterval.map(formatPercent).join(" to ")],
    ...ageCounts(summary),
    ["Mean confidence of a flag", percentOrNone(summary.meanConfidence)],
    ["Flags that were right", percentOrNone(summary.rightFlags)],
    ...flagMeasures("Minors' recordings", flagsOfMinors),
    ...flagMeasures("Adults' recordings", flagsOfAdults),
    ...(flagsElsewhere ? flagMeasures("Recordings elsewhere", flagsElsewhere) : []),
  ];
}

function flagMeasures(title: string, shares: FlagShares): Measures {
  return [
    [title, `${shares.recordings}`],
    ["  ever flagged as a minor", formatPercent(shares.everLikelyMinor)],
    ["  trials: likely minor", formatPercent(shares.likelyMinor)],
    ["  trials: likely adult", formatPercent(shares.likelyAdult)],
    ["  trials: undecided", formatPercent(shares.undecided)],
    ["  trials: unfamiliar", formatPercent(shares.unfamiliar)],
  ];
}

export function learningRows(summary: LearningSummary): string[][] {
  const outcomes = [summary.frozen, summary.withoutFeedback, summary.withFeedback];
  const row = (name: string, cell: (outcome: LearningOutcome) => string | number) => [
    name,
    ...outcomes.map((outcome) => `${cell(outcome)}`),
  ];
  return [
    [`${summary.owners} owners`, "Frozen", "Learning", "With feedback"],
    row("Owners' challenges", (each) => each.ownerChallenges),
    row("  after an owner's first", (each) => each.repeatedChallenges),
    row("  all cut by", (each) => percentOrNone(each.challengesCut)),
    row(`Of ${summary.ownerRecordings} recordings, challenged`, (each) =>
      formatPercent(each.ownersChallenged),
    ),
    row(`Of ${summary.takeovers} takeovers, challenged`, (each) => formatPercent(each.caught)),
    row("  within 30 units", (each) => formatPercent(each.caughtWithin30Units)),
    row("  median units to challenge", (each) => each.medianUnitsToChallenge ?? NEVER),
    row("Retrainings", (each) => each.retrainings),
    row("  refused as worse", (each) => each.refused),
  ];
}

function percentOrNone(share: number | null): string {
  return share === null ? "none" : formatPercent(share);
}

const NEVER = "most never";

function time(median: number | null): string {
  return median === null ? NEVER : `${median.toFixed(1)} s`;
}
