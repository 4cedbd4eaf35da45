import { detCurve as curveOfScores, type OperatingPoint } from "../../core/index.js";

/** One trial against one owner. Higher scores are more like the owner. */
export interface Comparison {
  owner: string;
  person: string;
  score: number;
}

export const isGenuine = ({ owner, person }: Comparison) => owner === person;

export function detCurve(comparisons: readonly Comparison[]): OperatingPoint[] {
  const scoresOf = (genuine: boolean) =>
    comparisons.filter((each) => isGenuine(each) === genuine).map(({ score }) => score);
  return curveOfScores(scoresOf(true), scoresOf(false));
}

/** The lowest FRR of any threshold that accepts at most this share of impostors. */
export function frrAtFar(curve: readonly OperatingPoint[], maxFar: number): number {
  return curve.find(({ far }) => far <= maxFar)?.frr ?? 1;
}
