import type { Family, Person, Unit } from "../family.js";
import { equalErrorRate } from "../training/error-rates.js";
import { openSharedSpace, probesOf } from "../training/shared-space.js";

const HELD_OUT_SHARE = 0.25;
const FEWEST_TRIALS = 8;

/** What a model is made from. The candidate's units hold the same objects where they overlap. */
export interface Recipe<U extends Unit> {
  units: U[];
  space: Uint8Array | null;
}

export interface Comparison {
  activeEer: number;
  candidateEer: number;
  /** By more than one standard error, since a few trials differ by chance. */
  candidateIsWorse: boolean;
}

/**
 * Fits both recipes again without the same trials, and scores those: the newest of the units that
 * they share and of those that are new, against a third of the people of `strangersFrom`.
 * Null with too few trials to tell.
 */
export async function compareRecipes<U extends Unit>(
  family: Family<U>,
  ownerId: string,
  recipes: { active: Recipe<U>; candidate: Recipe<U> },
  strangersFrom: Uint8Array,
): Promise<Comparison | null> {
  const { active, candidate } = recipes;
  const known = new Set(active.units);
  const parts = [true, false].map((old) =>
    candidate.units.filter((unit) => known.has(unit) === old),
  );
  const newest = (units: U[], more: number) =>
    units.slice(Math.max(0, units.length - Math.floor(HELD_OUT_SHARE * units.length) - more));
  const genuine = parts.flatMap((units) => newest(units, 0));
  // The unit before a held-out stretch may share samples with it.
  const unseen = new Set(parts.flatMap((units) => newest(units, 1)));
  const strangers = (probesOf(strangersFrom) as Person<U>[])
    .filter(({ id }) => id !== ownerId)
    .filter((_, index) => index % 3 === 0);
  const impostor = strangers.flatMap(({ units }) => units);
  const trials = Math.min(genuine.length, impostor.length);
  if (trials < FEWEST_TRIALS || active.units.every((unit) => unseen.has(unit))) return null;

  const errorOf = async ({ units, space }: Recipe<U>) => {
    const shared = space && openSharedSpace(space).shared;
    const owner = {
      id: ownerId,
      units: units.filter((unit) => !unseen.has(unit)),
      heldOut: strangers.map(({ id }) => id),
    };
    const [model] = await family.fit([owner], shared);
    const scores = await family.score(
      [genuine, impostor].map((units) => ({ model, shared, units })),
    );
    const [own, others] = scores.map((each) => each.filter((score) => score !== null));
    return own.length > 0 && others.length > 0 ? equalErrorRate(own, others) : 0.5;
  };
  const activeEer = await errorOf(active);
  const candidateEer = await errorOf(candidate);
  const standardError = Math.sqrt((candidateEer * (1 - candidateEer)) / trials);
  return { activeEer, candidateEer, candidateIsWorse: candidateEer > activeEer + standardError };
}
