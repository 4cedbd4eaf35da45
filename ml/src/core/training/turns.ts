import type { Owner, Person, Unit } from "../family.js";
import { pickEvenly } from "../math/sampling.js";

const TURNS = 3;
const FEWEST_UNITS = 12;
const MAX_GENUINE_PER_TURN = 80;

/** A fit that is blind to one stretch of the owner's time and to some of the cohort. */
export interface Turn<U extends Unit> {
  owner: Owner<U>;
  genuine: U[];
  impostor: U[];
}

/** Holds out each stretch and each of the other people once. Too few units make no turns. */
export function planTurns<U extends Unit>(
  { id, units }: Person<U>,
  probes: Person<U>[],
): Turn<U>[] {
  if (units.length < FEWEST_UNITS) return [];
  const others = probes.filter((person) => person.id !== id);
  return Array.from({ length: TURNS }, (_, turn) => {
    const from = Math.round((turn * units.length) / TURNS);
    const to = Math.round(((turn + 1) * units.length) / TURNS);
    const strangers = others.filter((_, index) => index % TURNS === turn);
    // The unit on each side of the stretch shares samples with it.
    const rest = units.filter((_, index) => index < from - 1 || index > to);
    return {
      owner: { id, units: rest, heldOut: strangers.map((person) => person.id) },
      genuine: pickEvenly(units.slice(from, to), MAX_GENUINE_PER_TURN),
      impostor: strangers.flatMap((person) => person.units),
    };
  });
}
