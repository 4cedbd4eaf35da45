/** One trial against one owner. Higher scores are more like the owner. */
export interface Comparison {
  owner: string;
  person: string;
  score: number;
}

/** The shares of impostors' trials accepted and of owners' rejected, at one threshold. */
export interface OperatingPoint {
  far: number;
  frr: number;
}

export const isGenuine = ({ owner, person }: Comparison) => owner === person;

/**
 * Every operating point, from accepting all to rejecting all, given trials of both kinds.
 * Equal scores fall on one side of a threshold together.
 */
export function detCurve(comparisons: readonly Comparison[]): OperatingPoint[] {
  const sorted = comparisons.toSorted((a, b) => a.score - b.score);
  const genuine = sorted.filter(isGenuine).length;
  const impostors = sorted.length - genuine;
  const curve = [{ far: 1, frr: 0 }];
  let rejected = 0;
  let accepted = impostors;
  for (const [index, comparison] of sorted.entries()) {
    if (isGenuine(comparison)) rejected++;
    else accepted--;
    if (comparison.score === sorted[index + 1]?.score) continue;
    curve.push({ far: accepted / impostors, frr: rejected / genuine });
  }
  return curve;
}

/** The lowest FRR of any threshold that accepts at most this share of impostors. */
export function frrAtFar(curve: readonly OperatingPoint[], maxFar: number): number {
  return curve.find(({ far }) => far <= maxFar)?.frr ?? 1;
}
