import type { Owner, Person, Unit } from "../family.js";
import { leftOutFor } from "../left-out.js";
import { pickEvenly } from "../math/sampling.js";

const TURNS = 3;
/** With one long stretch, a turn would often hold out a whole activity, such as all the stairs. */
const MAX_STRETCHES_PER_TURN = 3;
const UNITS_PER_STRETCH = 16;
const FEWEST_UNITS = 9;
const MAX_GENUINE_PER_TURN = 80;

/** A fit that is blind to some stretches of the owner's time and to some of the cohort. */
export interface Turn<U extends Unit> {
  owner: Owner<U>;
  genuine: U[];
  impostor: U[];
}

/** Holds out each stretch and each of the other people once. Too few units make no turns. */
export function planTurns<U extends Unit>(owner: Owner<U>, probes: Person<U>[]): Turn<U>[] {
  const { id, units, featureWeights, heldOut = [] } = owner;
  if (units.length < FEWEST_UNITS) return [];
  const leftOut = leftOutFor(owner);
  const others = probes.filter((person) => !leftOut.has(person.id));
  const rounds = Math.ceil(units.length / (TURNS * UNITS_PER_STRETCH));
  const stretches = TURNS * Math.min(rounds, MAX_STRETCHES_PER_TURN);
  const turnOf = units.map((_, index) => Math.floor((index * stretches) / units.length) % TURNS);
  return Array.from({ length: TURNS }, (_, turn) => {
    const isHeldOut = (index: number) => turnOf[index] === turn;
    // The unit on each side of a stretch may share samples with it.
    const rest = units.filter((_, index) => ![index - 1, index, index + 1].some(isHeldOut));
    const strangers = others.filter((_, index) => index % TURNS === turn);
    return {
      owner: {
        id,
        units: rest,
        featureWeights,
        heldOut: [...heldOut, ...strangers.map((person) => person.id)],
      },
      genuine: pickEvenly(
        units.filter((_, index) => isHeldOut(index)),
        MAX_GENUINE_PER_TURN,
      ),
      impostor: strangers.flatMap((person) => person.units),
    };
  });
}
