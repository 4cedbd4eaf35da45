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
 * The shared ones are also judged alone: a stranger's samples among the new ones would pass for
 * the owner's, and flatter the candidate that learned them. Null with too few trials to tell.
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
  const [shared, added] = parts.map((units) => newest(units, 0));
  // The unit before a held-out stretch may share samples with it.
  const unseen = new Set(parts.flatMap((units) => newest(units, 1)));
  const strangers = (probesOf(strangersFrom) as Person<U>[])
    .filter(({ id }) => id !== ownerId)
    .filter((_, index) => index % 3 === 0);
  const impostor = strangers.flatMap(({ units }) => units);
  const trials = Math.min(shared.length + added.length, impostor.length);
  if (trials < FEWEST_TRIALS || active.units.every((unit) => unseen.has(unit))) return null;

  const errorsOf = async ({ units, space }: Recipe<U>) => {
    const fittedIn = space && openSharedSpace(space).shared;
    const owner = {
      id: ownerId,
      units: units.filter((unit) => !unseen.has(unit)),
      heldOut: strangers.map(({ id }) => id),
    };
    const [model] = await family.fit([owner], fittedIn);
    const scores = await family.score(
      [shared, added, impostor].map((units) => ({ model, shared: fittedIn, units })),
    );
    const [old, fresh, others] = scores.map((each) => each.filter((score) => score !== null));
    return [[...old, ...fresh], old].map((own) =>
      own.length > 0 && others.length > 0 ? equalErrorRate(own, others) : 0.5,
    );
  };
  const [ofActive, ofCandidate] = [await errorsOf(active), await errorsOf(candidate)];
  const [onAll, onShared] = [trials, Math.min(shared.length, trials)].map((count, index) => {
    const [activeEer, candidateEer] = [ofActive[index], ofCandidate[index]];
    const standardError = Math.sqrt((candidateEer * (1 - candidateEer)) / count);
    const candidateIsWorse = count >= FEWEST_TRIALS && candidateEer > activeEer + standardError;
    return { activeEer, candidateEer, candidateIsWorse };
  });
  return onShared.candidateIsWorse ? onShared : onAll;
}
