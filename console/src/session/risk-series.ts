import type { RiskScoresQuery, Signal } from "@/api/operations";

export type Score = NonNullable<RiskScoresQuery["session"]>["riskScores"]["nodes"][number];

export interface RiskPoint extends Partial<Record<Signal, number>> {
  step: number;
  time: number;
  risk: number | null;
}

const SILENCE_MS = 60_000;

/**
 * One step for each scored batch, oldest first, since batches can arrive all at once. A long
 * silence becomes a step without a risk, so that no line is drawn across it.
 */
export function riskSeries(newestFirst: Score[]): RiskPoint[] {
  const points: RiskPoint[] = [];
  for (const { scoredAt, risk, parts } of newestFirst.toReversed()) {
    const time = Date.parse(scoredAt);
    const before = points.at(-1)?.time ?? time;
    if (time - before > SILENCE_MS) points.push({ step: points.length, time: before, risk: null });
    // Turned over, so that up speaks against the owner in both charts.
    const against = Object.fromEntries(parts.map(({ signal, evidence }) => [signal, -evidence]));
    points.push({ step: points.length, time, risk, ...against });
  }
  return points;
}

/** The score that stood at a moment, if any did. */
export function pointAt(points: RiskPoint[], at: string): RiskPoint | undefined {
  return points.findLast(({ time, risk }) => risk !== null && time <= Date.parse(at));
}
