import type { Family, Person, Unit } from "../../core/index.js";
import { openDataSet } from "../recordings/data-set.js";
import { folderWith } from "./folders.js";

/** One second of a marked data set, which says where its samples came from. */
export interface MarkedUnit extends Unit {
  person: number;
  isTest: boolean;
  /** The rows that the family was given along with this unit's. */
  seen: { first: number; last: number };
}

/** Stretches of a recording. Rows labeled `flat` make no units, and `sitting` ones are still. */
export type Script = [activity: string, seconds: number][];

const ROWS_PER_SECOND = 10;
const KINDS = ["walking", "sitting", "flat"];

/** People `p0`, `p1`, … whose samples spell out the person, the role and the kind of motion. */
export async function markedDataSet(people: { enroll?: Script; test?: Script }[]) {
  const files: Record<string, string> = { "recordings.csv": "person,recording,role\n" };
  for (const [person, scripts] of people.entries()) {
    for (const [role, script] of Object.entries(scripts)) {
      const rows = script
        .flatMap(([activity, seconds]) => Array<string>(seconds * ROWS_PER_SECOND).fill(activity))
        .map((activity, row) => {
          const t = (1000 * row) / ROWS_PER_SECOND;
          const kind = Math.max(0, KINDS.indexOf(activity));
          return [t, person, role === "test" ? 1 : 0, 9 + kind, activity].join();
        });
      files["recordings.csv"] += `p${person},${role},${role}\n`;
      files[`p${person}/${role}/motion.csv`] = ["t,ax,ay,az,activity", ...rows].join("\n");
    }
  }
  return openDataSet(await folderWith(files));
}

/** Tells marked people apart without fail, and keeps all that it was shown. */
export function spyFamily() {
  const cohorts: Person<MarkedUnit>[][] = [];
  const fits: (Person<MarkedUnit> & { cohort: Person<MarkedUnit>[] | null })[] = [];
  const scored: { owner: number; unit: MarkedUnit }[] = [];
  const family: Family<MarkedUnit> = {
    name: "spy",
    inputs: ["motion"],
    runsIn: "worker",
    fitsSolo: true,
    extract({ motion }) {
      const units: MarkedUnit[] = [];
      for (
        let row = 0;
        motion && row + ROWS_PER_SECOND <= motion.t.length;
        row += ROWS_PER_SECOND
      ) {
        const { t, ax, ay, az } = motion;
        const kind = KINDS[Math.round(az[row]) - 9];
        if (kind === "flat") continue;
        units.push({
          signal: "motion",
          context: kind === "sitting" ? "still" : "moving",
          start: t[row],
          end: t[row] + 1000,
          amount: 1,
          person: Math.round(ax[row]),
          isTest: ay[row] > 0.5,
          seen: { first: t[0], last: t[t.length - 1] },
        });
      }
      return { units, tail: new Uint8Array() };
    },
    fitShared: async (cohort) => Uint8Array.of(cohorts.push(cohort) - 1),
    fit: async (owners, shared) =>
      owners.map((owner) => {
        fits.push({ ...owner, cohort: shared && cohorts[shared[0]] });
        return Uint8Array.of(owner.units[0].person);
      }),
    score: async (requests) =>
      requests.map(({ model: [owner], units }) =>
        units.map((unit) => {
          scored.push({ owner, unit });
          return unit.person === owner ? 1 : 0;
        }),
      ),
  };
  return { family, cohorts, fits, scored };
}
