import { byteFormat } from "../byte-format.js";
import type { Family, FitControl, Person, Unit } from "../family.js";
import { pickEvenly } from "../math/sampling.js";
import { memoize } from "../memoize.js";

export const MIN_COHORT = 4;
export const MAX_COHORT = 200;
const UNITS_PER_MEMBER = 200;
const PROBES = 200;

interface SharedSpace {
  /** What the family's `fitShared` gave. */
  shared: Uint8Array;
  /** Nested bytes, so that a process that only scores never decodes them. */
  probes: Uint8Array;
}

const spaceFormat = byteFormat<SharedSpace>("The shared space", 1);
const probesFormat = byteFormat<Person[]>("The list of probes", 1);

/** All that {@link buildSharedSpace} uses of a person. Apply it early to hold less in memory. */
export function thinForCohort<U extends Unit>({ id, units }: Person<U>): Person<U> {
  return { id, units: pickEvenly(units, UNITS_PER_MEMBER) };
}

/** Builds the space of one slot. People with no units do not count towards the cohort. */
export async function buildSharedSpace<U extends Unit>(
  family: Family<U>,
  cohort: Person<U>[],
  control?: FitControl,
): Promise<Uint8Array> {
  const members = cohort.filter(({ units }) => units.length > 0).map(thinForCohort);
  if (members.length < MIN_COHORT || members.length > MAX_COHORT) {
    throw new RangeError(
      `A cohort has ${MIN_COHORT} to ${MAX_COHORT} people, not ${members.length}`,
    );
  }
  const probesEach = Math.floor(PROBES / members.length);
  const probes = members.map(({ id, units }) => ({ id, units: pickEvenly(units, probesEach) }));
  const shared = await family.fitShared(members, control);
  return spaceFormat.encode({ shared, probes: probesFormat.encode(probes) });
}

export const openSharedSpace = memoize(spaceFormat.decode);

/** A few units of each member of the cohort, who play the impostors in calibration. */
export const probesOf = memoize((space: Uint8Array) =>
  probesFormat.decode(openSharedSpace(space).probes),
);
