import type { Unit } from "../family.js";
import { quantile } from "../math/statistics.js";

const TOLERANCE = 0.7;

/** In Hz. */
export type RateRange = [lowest: number, highest: number];

/** Another rate changes a window's spectrum as much as another person does, so a model abstains. */
export function knownRatesOf(units: readonly Unit[]): RateRange | null {
  const rates = units.flatMap(({ rateHz }) => rateHz ?? []);
  if (rates.length === 0) return null;
  return [TOLERANCE * quantile(rates, 0.05), quantile(rates, 0.95) / TOLERANCE];
}

export function hasKnownRate({ rateHz }: Unit, known: RateRange | null): boolean {
  return !known || rateHz === undefined || (rateHz >= known[0] && rateHz <= known[1]);
}
