import type { Family, Person, Unit } from "../family.js";
import { isEnoughToTrain } from "../slots.js";
import { usableColumns, valuesIn } from "../standard/columns.js";
import type { StandardUnit } from "../standard/units.js";
import { probesOf } from "../training/shared-space.js";
import { PARTS, relabel } from "./relabel.js";

/** Whoever borrows a phone holds it for a stretch, whose units must not vouch for each other. */
const STRETCHES = 3 * PARTS;
/** The work grows with the square of this. A longer enrollment is judged in interleaved runs. */
const UNITS_AT_ONCE = 300;

/**
 * An owner's units of one slot, without those that tri-training takes for someone else's. If that
 * would be most of them, or leave too few for a model, all stay.
 */
export function cleanEnrollment<U extends Unit>(
  family: Family<U>,
  { id, units }: Person<U>,
  space: Uint8Array,
): U[] {
  const others = (probesOf(space) as Person<U>[]).flatMap((each) =>
    each.id === id ? [] : each.units,
  );
  const runs = Math.ceil(units.length / UNITS_AT_ONCE);
  const verdicts = Array.from({ length: runs }, (_, run) => {
    const own = units.filter((_, index) => index % runs === run);
    const stretchOf = (index: number) => Math.floor((index * STRETCHES) / own.length);
    return relabel(
      tabulate(family, own, others).map((features, index) => {
        const label = index < own.length;
        return { features, label, part: (label ? stretchOf(index) : index) % PARTS };
      }),
    );
  });
  const kept = units.filter((_, index) => verdicts[index % runs][Math.floor(index / runs)]);
  return 2 * kept.length > units.length && isEnoughToTrain(kept) ? kept : units;
}

/** The features of the owner's units and then of the others', in the columns that the owner has. */
export function tabulate<U extends Unit>(family: Family<U>, own: U[], others: U[]): Float32Array[] {
  const described = [...own, ...others].map(
    (unit) => ({ ...unit, ...family.describe?.(unit) }) as Unit as StandardUnit,
  );
  const columns = usableColumns(described.slice(0, own.length));
  return described.map((unit) => valuesIn(unit, columns));
}
