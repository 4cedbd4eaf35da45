import {
  buildSharedSpace,
  cleanEnrollment,
  groupBySlot,
  isEnoughToTrain,
  MAX_COHORT,
  type Person,
  slotKey,
} from "../../core/index.js";
import { pickEvenly } from "../../core/math/sampling.js";
import { mean } from "../../core/math/statistics.js";
import { tabulate } from "../../core/tri-training/clean.js";
import { PARTS, relabel } from "../../core/tri-training/relabel.js";
import { seededRandom } from "../random.js";
import type { DataSet } from "../recordings/data-set.js";
import { FOLDS } from "./folds.js";
import type { EvaluationOptions } from "./options.js";
import { shareOf } from "./share.js";
import { loadSubjects } from "./subjects.js";

const WRONG_SHARES = [0, 0.05, 0.15, 0.25, 0.35, 0.45];
/** By the paper's protocol. */
const OWN_UNITS = 200;
const OTHERS_PER_OWN = 5;

/** Shares, as means over owners. */
interface Outcome {
  wrongAfter: number;
  /** Of the owner's true units, those that ended up as someone else's. */
  ownLost: number;
}

export interface WrongLabelsSummary {
  slot: string;
  owners: number;
  rows: (Outcome & { wrongBefore: number })[];
}

type Trial = (wrongShare: number) => Outcome;

/** Makes some of the labels of each enrollment wrong, and counts what tri-training leaves of them. */
export async function evaluateWrongLabels(
  set: DataSet,
  options: EvaluationOptions,
  protocol: "honest" | "paper",
): Promise<WrongLabelsSummary> {
  const people = await loadEnrollments(set, options);
  const owners = people.slice(0, options.owners);
  const spaces: Uint8Array[] = [];
  const outcomes: Outcome[][] = [];
  for (const [index, owner] of owners.entries()) {
    options.onProgress?.(`Cleaning owner ${index + 1} of ${owners.length}`);
    if (protocol === "paper") {
      outcomes.push(WRONG_SHARES.map(flipLabels(owner, people, options)));
      continue;
    }
    const fold = index % FOLDS;
    const background = people.filter((_, other) => other % FOLDS !== fold);
    spaces[fold] ??= await buildSharedSpace(
      options.family,
      background.slice(0, options.background).slice(0, MAX_COHORT),
    );
    const borrower = people[index + FOLDS] ?? people[fold];
    outcomes.push(WRONG_SHARES.map(lendPhone(owner, borrower, spaces[fold], options)));
  }
  const rows = WRONG_SHARES.map((wrongBefore, row) => ({
    wrongBefore,
    wrongAfter: mean(outcomes.map((own) => own[row].wrongAfter)),
    ownLost: mean(outcomes.map((own) => own[row].ownLost)),
  }));
  return { slot: slotKey(owners[0].units[0]), owners: owners.length, rows };
}

/** As in the paper: labels are flipped at random, among the owner's units and everyone else's. */
function flipLabels(owner: Person, people: Person[], { family }: EvaluationOptions): Trial {
  const own = pickEvenly(owner.units, OWN_UNITS);
  const others = people.flatMap((person) => (person === owner ? [] : person.units));
  const rows = tabulate(family, own, pickEvenly(others, OTHERS_PER_OWN * own.length));
  const truths = rows.map((_, index) => index < own.length);
  return (wrongShare) => {
    const random = seededRandom("labels", owner.id, wrongShare);
    const draws = rows.map(() => random.between(0, 1));
    const firstRight = draws.toSorted((a, b) => a - b)[Math.round(wrongShare * rows.length)];
    const labels = relabel(
      rows.map((features, index) => {
        const label = truths[index] !== draws[index] < firstRight;
        return { features, label, part: index % PARTS };
      }),
    );
    return {
      wrongAfter: shareOf([...labels.keys()], (index) => labels[index] !== truths[index]),
      ownLost: shareOf(labels.slice(0, own.length), (label) => !label),
    };
  };
}

/** As in use: one stretch of the enrollment is from a person who is not in the background. */
function lendPhone(
  { id, units }: Person,
  borrower: Person,
  space: Uint8Array,
  { family }: EvaluationOptions,
): Trial {
  return (wrongShare) => {
    const size = Math.min(units.length, borrower.units.length / wrongShare);
    const own = pickEvenly(units, Math.round((1 - wrongShare) * size));
    const lent = pickEvenly(borrower.units, Math.round(wrongShare * size));
    const at = Math.floor(seededRandom("loan", id, wrongShare).between(0, own.length));
    const kept = new Set(
      cleanEnrollment(family, { id, units: own.toSpliced(at, 0, ...lent) }, space),
    );
    return {
      wrongAfter: lent.filter((unit) => kept.has(unit)).length / kept.size,
      ownLost: shareOf(own, (unit) => !kept.has(unit)),
    };
  };
}

/** Each person's enrolled units of the chosen activities, in the slot that has the most. */
async function loadEnrollments(set: DataSet, options: EvaluationOptions): Promise<Person[]> {
  // Only a test recording is cut by activity.
  const asTests = set.people.map((person) => ({
    ...person,
    recordings: person.recordings.flatMap((recording) =>
      recording.role === "enroll" ? { ...recording, role: "test" as const } : [],
    ),
  }));
  const all = (await loadSubjects({ ...set, people: asTests }, options)).map(
    ({ id, recordings }) => ({
      id,
      units: recordings.flatMap(({ stretches, unitsWithin }) => stretches.flatMap(unitsWithin)),
    }),
  );
  const [[slot] = []] = [...groupBySlot(all.flatMap(({ units }) => units))].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const people = all
    .map(({ id, units }) => ({ id, units: units.filter((unit) => slotKey(unit) === slot) }))
    .filter(({ units }) => isEnoughToTrain(units));
  if (people.length < 2 * FOLDS) {
    throw new Error(`it takes ${2 * FOLDS} people who enrolled enough, not ${people.length}`);
  }
  return people;
}
